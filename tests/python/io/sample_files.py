"""Small files of each format, written from its specification."""

import struct
import zipfile

import numpy as np
import pytest
import rangeseg as rs
import tifffile
from PIL import Image

ROWS, COLUMNS = 12, 16
CAMERA = rs.Camera(20, 21, 7.5, 5.5)
K = [20.0, 0, 7.5, 0, 21.0, 5.5, 0, 0, 1]
MILLIMETRES = (2000 + 3 * np.arange(COLUMNS) + np.random.default_rng(0).integers(0, 9, (ROWS, COLUMNS))).astype("u2")
MILLIMETRES[2, 3] = 0
METRES = (MILLIMETRES / 1000).astype("f4")
POINTS = rs.from_depth(METRES, CAMERA).points.astype("f4")
FLAT = POINTS.reshape(-1, 3)
SWEEP = FLAT[np.isfinite(FLAT[:, 0])]
HEIGHTS = np.where(MILLIMETRES > 0, MILLIMETRES / 8 - 251.0625, np.nan)
NO_MOTION = np.eye(4)


def rows_text(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in np.asarray(rows).tolist())


def pcd(path, encoding="binary", fields="x y z", sizes="4 4 4", types="F F F", counts="1 1 1", shape=(ROWS, COLUMNS)):
    layout = list(zip(fields.split(), sizes.split(), types.lower().split(), map(int, counts.split()), strict=True))
    table = np.full(len(FLAT), 7, [(f"f{k}", f"<{kind}{size}", (n,)) for k, (_, size, kind, n) in enumerate(layout)])
    for axis, name in enumerate("xyz"):
        table[f"f{fields.split().index(name)}"][:, 0] = FLAT[:, axis]
    if encoding == "ascii":
        body = rows_text(np.hstack([table[name].astype(float) for name in table.dtype.names])).encode()
    elif encoding == "binary":
        body = table.tobytes()
    else:
        planes = b"".join(table[f"f{k}"].tobytes() for k, field in enumerate(layout) if field[0] != "_")
        packed = b"".join(bytes([len(run := planes[k : k + 32]) - 1]) + run for k in range(0, len(planes), 32))
        body = struct.pack("<II", len(packed), len(planes)) + packed
    header = (
        f"# .PCD v0.7\nVERSION 0.7\nFIELDS {fields}\nSIZE {sizes}\nTYPE {types}\nCOUNT {counts}\nWIDTH {shape[1]}\n"
        f"HEIGHT {shape[0]}\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS {shape[0] * shape[1]}\nDATA {encoding}\n"
    )
    path.write_bytes(header.encode() + body)


def ply(path, encoding="binary_little_endian", range_grid=False, comments=None):
    """Vertices with an intensity before x, then either a range grid or two faces."""
    is_return = np.isfinite(FLAT[:, 0])
    vertices = FLAT[is_return] if range_grid else FLAT
    lists = [[k] if hit else [] for k, hit in zip(np.cumsum(is_return) - 1, is_return, strict=True)]
    lists = lists if range_grid else [[0, 1, 2], [0, 1, 2, 3]]
    if comments is None:
        comments = f"obj_info num_cols {COLUMNS}\nobj_info num_rows {ROWS}\n"
    header = (
        f"ply\nformat {encoding} 1.0\n{comments}element vertex {len(vertices)}\nproperty uchar intensity\n"
        "property float x\nproperty float32 y\nproperty double z\n"
        f"element {'range_grid' if range_grid else 'face'} {len(lists)}\n"
        "property list uchar int vertex_indices\nend_header\n"
    )
    if encoding == "ascii":
        rows = [[9, *vertex] for vertex in vertices.tolist()] + [[len(items), *items] for items in lists]
        body = "".join(rows_text([row]) for row in rows).encode()
    else:
        order = "<" if "little" in encoding else ">"
        body = b"".join(struct.pack(order + "Bffd", 9, *vertex) for vertex in vertices)
        body += b"".join(struct.pack(f"{order}B{len(items)}i", len(items), *items) for items in lists)
    path.write_bytes(header.encode() + body)


def ptx(path, poses=(NO_MOTION,)):
    columnwise = np.nan_to_num(POINTS).swapaxes(0, 1).reshape(-1, 3)
    with path.open("w") as file:
        for pose in poses:
            file.write(f"{COLUMNS}\n{ROWS}\n" + rows_text(pose.T[[3, 0, 1, 2], :3]) + rows_text(pose.T))
            file.write(rows_text(np.insert(columnwise, 3, 0.5, axis=1)))


def e57(path, scans=((1, 0, 0, 0, 0, 0, 0),), first_index=0, spherical=False):
    """A scan for each pose (w, x, y, z, translation). With `first_index` None it has no grid."""
    pye57 = pytest.importorskip("pye57")
    lib = pye57.libe57
    x, y, z = np.nan_to_num(FLAT.astype(float), nan=5).T
    fields = {"cartesianX": x, "cartesianY": y, "cartesianZ": z, "cartesianInvalidState": np.isnan(FLAT[:, 0])}
    if spherical:
        values = np.sqrt(x * x + y * y + z * z), np.arctan2(y, x), np.arctan2(z, np.hypot(x, y)), np.isnan(FLAT[:, 0])
        fields = dict(
            zip(
                ("sphericalRange", "sphericalAzimuth", "sphericalElevation", "sphericalInvalidState"),
                values,
                strict=True,
            )
        )
    if first_index is not None:
        fields["rowIndex"], fields["columnIndex"] = np.indices((ROWS, COLUMNS)).reshape(2, -1) + first_index
    with pye57.E57(str(path), "w") as file:
        image = file.image_file

        def node(**children):
            made = lib.StructureNode(image)
            for name, child in children.items():
                made.set(name, child)
            return made

        for pose in scans:
            numbers = [lib.FloatNode(image, float(value)) for value in pose]
            rotation, translation = dict(zip("wxyz", numbers, strict=False)), dict(zip("xyz", numbers[4:], strict=True))
            prototype = {
                name: lib.FloatNode(image) if values.dtype.kind == "f" else lib.IntegerNode(image, 0, 0, 1 << 20)
                for name, values in fields.items()
            }
            points = lib.CompressedVectorNode(image, node(**prototype), lib.VectorNode(image, True))
            file.data3d.append(
                node(pose=node(rotation=node(**rotation), translation=node(**translation)), points=points)
            )
            arrays, buffers = [values.astype(float) for values in fields.values()], lib.VectorSourceDestBuffer()
            for name, array in zip(fields, arrays, strict=True):
                buffers.append(lib.SourceDestBuffer(image, name, array, len(array), True, True))
            writer = points.writer(buffers)
            writer.write(len(FLAT))
            writer.close()


def las(path, xyz=SWEEP, version="1.4", records=(), withheld=0):
    """In steps of 1 mm."""
    laspy = pytest.importorskip("laspy")
    header = laspy.LasHeader(point_format=6 if version == "1.4" else 1, version=version)
    header.scales, header.offsets = np.full(3, 0.001), xyz[0].round().astype(float)
    file = laspy.LasData(header)
    file.vlrs.extend(laspy.VLR("LASF_Projection", number, record_data=data) for number, data in records)
    file.xyz = xyz
    file.withheld = np.arange(len(xyz)) < withheld
    file.write(path)


def x3p(path, kind="D", size=(ROWS, COLUMNS), absolute=False, rotation=""):
    """HEIGHTS at a pitch of (2, 3) from the corner (10, 20). Kind None lists them in the XML."""
    step, offset = (1 / 16, 5) if kind in ("I", "L") else (1, 0)
    v, u = np.indices(HEIGHTS.shape)
    stored = (np.dstack([u, v, HEIGHTS]) if absolute else (HEIGHTS[..., None] - offset) / step).reshape(v.size, -1)
    lateral = f"<AxisType>{'A' if absolute else 'I'}</AxisType><DataType>D</DataType>"
    link = "<PointDataLink>bindata/data.bin</PointDataLink>"
    link += "<ValidPointsLink>bindata/valid.bin</ValidPointsLink>" * (step != 1)
    listed = "".join(f"<Datum>{'' if np.isnan(row[-1]) else ';'.join(map(str, row))}</Datum>" for row in stored)
    main = f"""<p:ISO5436_2 xmlns:p="http://www.opengps.eu/2008/ISO5436_2"><Record1><Axes>
        <CX>{lateral}<Increment>2</Increment><Offset>10</Offset></CX>
        <CY>{lateral}<Increment>3</Increment><Offset>20</Offset></CY>
        <CZ><AxisType>A</AxisType><DataType>{kind}</DataType><Increment>{step}</Increment><Offset>{offset}</Offset></CZ>
        {rotation}</Axes></Record1><Record3>
        <MatrixDimension><SizeX>{size[1]}</SizeX><SizeY>{size[0]}</SizeY><SizeZ>1</SizeZ></MatrixDimension>
        {f"<DataLink>{link}</DataLink>" if kind else f"<DataList>{listed}</DataList>"}</Record3></p:ISO5436_2>"""
    dtype = {"I": "<i2", "L": "<i4", "F": "<f4"}.get(kind, "<f8")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("main.xml", main)
        archive.writestr("bindata/data.bin", (stored if step == 1 else np.nan_to_num(stored)).astype(dtype).tobytes())
        archive.writestr("bindata/valid.bin", np.packbits(np.isfinite(HEIGHTS), bitorder="little").tobytes())


def gocator(path):
    """HEIGHTS at a pitch of (2, 3) from the corner (10, 20)."""
    table = rows_text(np.insert(HEIGHTS, 0, 20 + 3 * np.arange(ROWS), axis=1), ",").replace("nan", "")
    path.write_text(
        f"Info\nCSV Version,Sensor Count\n2,1\nEnd\n\nPart\nFrame,Row Count,Column Count\n1,{ROWS},{COLUMNS}\nY\\X,"
        + rows_text([10.0 + 2 * np.arange(COLUMNS)], ",")
        + table
        + "End\n"
    )


def esri(path):
    header = f"ncols {COLUMNS}\nnrows {ROWS}\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
    path.write_text(header + rows_text(np.nan_to_num(HEIGHTS, nan=-9999)))


def pillow(path):
    # Pillow 10 writes a 16-bit PGM only from 32-bit values.
    values = {".pfm": METRES, ".pgm": MILLIMETRES.astype(np.int32)}.get(path.suffix, MILLIMETRES)
    Image.fromarray(values).save(path)


def exr(path, channels, **header):
    openexr = pytest.importorskip("OpenEXR")
    header |= {"compression": openexr.ZIP_COMPRESSION, "type": openexr.scanlineimage}
    openexr.File(header, {name: np.ascontiguousarray(values) for name, values in channels.items()}).write(str(path))


def png(path):
    Image.fromarray(MILLIMETRES).save(path)


def tiff(path, values=MILLIMETRES, **options):
    tifffile.imwrite(path, values, **options)


MESH_VERTICES = np.array([[0, 0, 0.25], [1.5, 0, 0], [0, -2.125, 0], [0, 0, 30]])
MESH_TRIANGLES = np.array([[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]])


def stl(path, vertices=MESH_VERTICES, triangles=MESH_TRIANGLES, title=b"part"):
    records = (struct.pack("<12x9fH", *corners.ravel(), 0) for corners in vertices[triangles])
    path.write_bytes(title.ljust(80) + struct.pack("<I", len(triangles)) + b"".join(records))


def text_stl(path):
    facet = "facet normal 0 0 0\n outer loop\n" + 3 * "  vertex {:e} {:e} {:e}\n" + " endloop\nendfacet\n"
    facets = "".join(facet.format(*corners.ravel()) for corners in MESH_VERTICES[MESH_TRIANGLES])
    path.write_text(f"solid part\n{facets}endsolid part\n")


def obj(path, vertices=MESH_VERTICES, faces=MESH_TRIANGLES):
    lines = [f"v {x} {y} {z}" for x, y, z in vertices.tolist()]
    path.write_text("\n".join([*lines, *("f " + " ".join(str(k + 1) for k in face) for face in faces), ""]))


def mesh_ply(path, encoding="binary_little_endian", vertices=MESH_VERTICES, faces=MESH_TRIANGLES, element="face"):
    """Each face has a flag and a list of other numbers before its vertices, and a colour after them."""
    header = (
        f"ply\nformat {encoding} 1.0\nelement vertex {len(vertices)}\nproperty float x\nproperty float y\n"
        f"property float z\nelement {element} {len(faces)}\nproperty uchar flag\nproperty list uchar float texcoord\n"
        "property list int short vertex_indices\nproperty uchar red\nend_header\n"
    )
    rows = [("3f", row) for row in vertices.tolist()]
    rows += [(f"BBfi{len(face)}hB", [7, 1, 0.5, len(face), *map(int, face), 255]) for face in faces]
    order = "<" if "little" in encoding else ">"
    body = (
        rows_text([row]).encode() if encoding == "ascii" else struct.pack(order + kinds, *row) for kinds, row in rows
    )
    path.write_bytes(header.encode() + b"".join(body))
