"""How well `segment` does on each simulated sensor, with default settings: python -m benchmarks.accuracy

found    the share of true faces of 200 pixels or more that a label matches at 80% overlap, as the right kind
wrong    labels that match nothing, for each true face
radius   the median error of the radii, over that of an ideal estimator that is given the true pixels
params   the share of found surfaces whose parameters and signs are near the truth
cover_r  how often a radius's 95% interval holds the truth
cover_p  how often the 95% band of a surface's position holds the truth
"""

import argparse

import rangeseg as rs
from rangeseg.simulate import SENSORS, Tally


def score(sensor, seeds):
    tally = Tally()
    for seed in seeds:
        scan = sensor(seed)
        scene = rs.segment(scan.image)
        tally.add(scan, scene.labels, scene.surfaces)
    return len(tally.found), tally.figures()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sensors", nargs="+", choices=SENSORS, default=list(SENSORS))
    parser.add_argument("--seed", type=int, default=0, help="of the first scene")
    parser.add_argument("--scenes", type=int, default=10, help="for each sensor")
    arguments = parser.parse_args()
    names = list(Tally().figures())
    print(f"| sensor | faces | {' | '.join(names)} |\n|---|--:|{'--:|' * len(names)}")
    for sensor in arguments.sensors:
        faces, figures = score(SENSORS[sensor], range(arguments.seed, arguments.seed + arguments.scenes))
        print(f"| {sensor} | {faces} | {' | '.join(f'{figures[name]:.3f}' for name in names)} |", flush=True)


if __name__ == "__main__":
    main()
