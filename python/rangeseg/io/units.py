"""Units of length, as files name them."""

METRES = {
    **{"km": 1e3, "cm": 1e-2, "mm": 1e-3, "nm": 1e-9, "pm": 1e-12},
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 1.0),
    **dict.fromkeys(("µm", "μm", "um"), 1e-6),
    **dict.fromkeys(("in", "inch"), 0.0254),
    **dict.fromkeys(("ft", "foot", "feet"), 0.3048),
    "us survey foot": 1200 / 3937,
}
