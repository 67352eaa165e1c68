site_name: rangeseg
site_description: Planes, spheres, cylinders, cones and quadrics from range images, with covariances and no tuning
strict: true
theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]
markdown_extensions:
  - tables
  - toc: {permalink: true}
  - pymdownx.superfences
  - pymdownx.snippets: {check_paths: true}
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            docstring_style: numpy
            heading_level: 3
            show_root_heading: true
            show_source: false
            show_signature_annotations: true
            members_order: source
