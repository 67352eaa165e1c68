// The picture of a range image never changes, and nor do its labels.
{
  const { shape: [height, width], runs } = data;
  const labels = new Int32Array(width * height);
  for (let run = 0, start = 0; run < runs.length; start += runs[run + 1], run += 2) {
    labels.fill(runs[run], start, start + runs[run + 1]);
  }
  setPicture({ labels, width, height });
}
