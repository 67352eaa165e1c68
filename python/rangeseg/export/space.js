// Draws a cloud or a mesh with a depth buffer of its own. That needs no graphics card, and tells what each pixel shows.
{
  const decode = (text, Type) => new Type(Uint8Array.from(atob(text), char => char.charCodeAt(0)).buffer);
  const places = decode(data.places, Int16Array), normals = decode(data.normals, Int8Array);
  const tones = decode(data.tones, Int32Array), steps = decode(data.steps, Uint8Array);
  const isMesh = places.length > normals.length;
  const [canvas, cut] = ["space", "cut"].map(id => document.getElementById(id));
  const width = canvas.width = 960, height = canvas.height = 720;
  const TURN = 0.008; // radians for each pixel of a drag
  const WIDEST_POINT = 16; // pixels
  const POINT = 3; // spacings: random points then leave one pixel in 8,000 open to what lies behind
  const BORDER = 0.55; // the brightness of a face's last pixels
  const CLICK = 4; // a drag of fewer pixels is a click

  const screen = new Float32Array(places.length), distances = new Float32Array(width * height);
  const items = new Int32Array(width * height), labels = new Int32Array(width * height);
  const pixels = new ImageData(width, height);
  const start = () => ({ yaw: data.start[0], pitch: data.start[1], zoom: 0.6 * height / data.radius, x: 0, y: 0 });
  let view = start();

  function offer(pixel, distance, item, nearest) {
    if (distance < nearest || distance >= distances[pixel]) return;
    distances[pixel] = distance;
    items[pixel] = item;
  }

  function drawPoint(item, side, nearest) {
    const left = Math.round(screen[3 * item] - side / 2), top = Math.round(screen[3 * item + 1] - side / 2);
    for (let y = Math.max(top, 0); y < Math.min(top + side, height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + side, width); x++) {
        offer(y * width + x, screen[3 * item + 2], item, nearest);
      }
    }
  }

  function drawTriangle(item, nearest) {
    let a = 9 * item, b = a + 3, c = a + 6;
    if (screen[a + 1] > screen[b + 1]) [a, b] = [b, a];
    if (screen[b + 1] > screen[c + 1]) [b, c] = [c, b];
    if (screen[a + 1] > screen[b + 1]) [a, b] = [b, a];
    const at = (from, to, y, axis) =>
      screen[from + axis] + (screen[to + axis] - screen[from + axis]) * (y - screen[from + 1]) / (screen[to + 1] - screen[from + 1]);
    for (let y = Math.max(Math.ceil(screen[a + 1]), 0); y < Math.min(screen[c + 1], height); y++) {
      const from = y < screen[b + 1] ? a : b, to = y < screen[b + 1] ? b : c;
      const x0 = at(a, c, y, 0), x1 = at(from, to, y, 0), z0 = at(a, c, y, 2);
      const slope = (at(from, to, y, 2) - z0) / (x1 - x0);
      for (let x = Math.max(Math.ceil(Math.min(x0, x1)), 0); x < Math.min(Math.max(x0, x1), width); x++) {
        offer(y * width + x, z0 + slope * (x - x0), item, nearest);
      }
    }
  }

  function paint(ahead, right) {
    const chosen = chosenView(), palette = data.palettes[chosen], indices = chosen === "Surfaces" ? tones : steps;
    const lamp = ahead.map((part, k) => part + 0.3 * right[k] - (k === 2 ? 0.4 * Math.sign(view.pitch) : 0));
    const [lx, ly, lz] = lamp.map(part => part / (127 * Math.hypot(...lamp)));
    for (let p = 0; p < items.length; p++) {
      const item = items[p];
      const label = labels[p] = item < 0 ? 0 : Math.max(tones[item] - data.firstLabelTone + 1, 0);
      pixels.data[4 * p + 3] = item < 0 ? 0 : 255;
      if (item < 0) continue;
      const cosine = Math.abs(normals[3 * item] * lx + normals[3 * item + 1] * ly + normals[3 * item + 2] * lz);
      let light = data.ambient + (1 - data.ambient) * (isMesh || label ? cosine : 0.8);
      if (p > 2 * width) {
        const left = labels[p - 1], above = labels[p - width];
        if (label && ((left && left !== label) || (above && above !== label))) light *= BORDER;
        // What lies just behind an edge is in its shadow.
        const behind = distances[p] - Math.min(distances[p - 2], distances[p - 2 * width]);
        light *= 1 - Math.min(Math.max(behind / (0.05 * width) - 0.1, 0), 0.5);
      }
      const colour = palette[indices[item]];
      for (let k = 0; k < 3; k++) pixels.data[4 * p + k] = light * colour[k];
    }
    canvas.getContext("2d").putImageData(pixels, 0, 0);
  }

  function draw() {
    const { yaw, pitch, zoom } = view, { sin, cos } = Math;
    const right = [cos(yaw), sin(yaw), 0];
    const down = [sin(yaw) * sin(pitch), -cos(yaw) * sin(pitch), -cos(pitch)];
    const ahead = [-sin(yaw) * cos(pitch), cos(yaw) * cos(pitch), -sin(pitch)];
    [right, down, ahead].forEach(([x, y, z], axis) => {
      const shift = [width / 2 + view.x, height / 2 + view.y, 0][axis];
      for (let k = 0; k < places.length; k += 3) {
        screen[k + axis] = shift + zoom * (x * places[k] + y * places[k + 1] + z * places[k + 2]);
      }
    });
    items.fill(-1);
    distances.fill(Infinity);
    const nearest = cut.valueAsNumber > 0 ? (2 * cut.valueAsNumber - 1) * data.radius * zoom : -Infinity;
    const side = Math.min(Math.ceil(POINT * data.spacing * zoom), WIDEST_POINT);
    for (let item = 0; item < tones.length; item++) isMesh ? drawTriangle(item, nearest) : drawPoint(item, side, nearest);
    paint(ahead, right);
    setPicture({ labels, width, height });
  }

  let isDue = false;
  function redraw() {
    if (!isDue) requestAnimationFrame(() => { isDue = false; draw(); });
    isDue = true;
  }

  let drag = null;
  const perPixel = () => width / stage.clientWidth;
  stage.addEventListener("pointerdown", ({ clientX, clientY }) => drag = { x: clientX, y: clientY, length: 0 });
  addEventListener("pointermove", event => {
    if (!drag || !event.buttons) return drag = null;
    const dx = event.clientX - drag.x, dy = event.clientY - drag.y;
    drag = { x: event.clientX, y: event.clientY, length: drag.length + Math.hypot(dx, dy) };
    if (event.shiftKey || event.buttons > 1) {
      view.x += dx * perPixel();
      view.y += dy * perPixel();
    } else {
      view.yaw -= TURN * dx;
      view.pitch = Math.min(Math.max(view.pitch + TURN * dy, -Math.PI / 2), Math.PI / 2);
    }
    redraw();
  });
  // The end of a drag picks no face.
  addEventListener("click", event => drag?.length > CLICK && event.stopPropagation(), true);
  stage.addEventListener("contextmenu", event => event.preventDefault());
  stage.addEventListener("wheel", event => {
    event.preventDefault();
    const box = stage.getBoundingClientRect(), factor = event.deltaY < 0 ? 1.15 : 1 / 1.15;
    // What is under the pointer stays there.
    const x = (event.clientX - box.left) * perPixel() - width / 2, y = (event.clientY - box.top) * perPixel() - height / 2;
    view = { ...view, zoom: view.zoom * factor, x: x + factor * (view.x - x), y: y + factor * (view.y - y) };
    redraw();
  }, { passive: false });
  stage.addEventListener("dblclick", () => {
    view = start();
    redraw();
  });
  addEventListener("input", redraw);
  draw();
}
