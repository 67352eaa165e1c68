site_name: rangeseg
site_description: Planes, spheres, cylinders, cones, tori and quadrics from range images, with covariances and no tuning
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
            allow_inspection: false
            docstring_style: numpy
            heading_level: 3
            show_root_heading: true
            show_source: false
            show_signature_annotations: true
            members_order: source
validation:
  omitted_files: warn
nav:
  - index.md
  - Start: [installing.md, conventions.md, command-line.md]
  - Guides:
      - images.md
      - clouds.md
      - files.md
      - segmentation.md
      - surfaces.md
      - uncertainty.md
      - measuring.md
      - fitting.md
      - recognition.md
      - poses.md
      - results.md
      - batches.md
      - building-blocks.md
  - Jobs: [jobs/step-height.md, jobs/pipes.md, jobs/tabletop.md, jobs/plane-landmarks.md, jobs/sphere-targets.md, jobs/part-faces.md, jobs/bin-picking.md, jobs/two-stations.md]
  - Figures: [accuracy.md, speed.md, reliability.md]
  - Reference: [reference/python.md, reference/cpp.md]
  - How it works: [architecture.md, methods/segmentation.md, methods/clouds.md, methods/segmentation-paper.md, methods/curvature.md, methods/alignment.md]
