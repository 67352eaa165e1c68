"use strict";
const [stage, veil, tip, body] = ["stage", "veil", "tip", "rows"].map(id => document.getElementById(id));
const data = JSON.parse(document.getElementById("data").textContent);
const GAP = 16; // between the pointer and the tip, in pixels
const DIMMING = 130; // the opacity of the veil over the other faces, of 255

let picture; // the label of each of its pixels, and its width and height
let shown = 0;
let kept = false;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function setPicture(next) {
  picture = next;
  Object.assign(veil, { width: next.width, height: next.height });
  highlight(shown);
}

function highlight(label) {
  const { labels, width, height } = picture;
  body.rows[shown - 1]?.classList.remove("shown");
  body.rows[label - 1]?.classList.add("shown");
  const pixels = new ImageData(width, height);
  if (label) {
    for (let i = 0; i < labels.length; i++) pixels.data[4 * i + 3] = labels[i] === label ? 0 : DIMMING;
    const { kind, details } = data.faces[label - 1];
    const items = details.flatMap(([name, value]) => [element("dt", name), element("dd", value)]);
    tip.replaceChildren(element("strong", `${label}: ${kind}`), element("dl", ...items));
  }
  veil.getContext("2d").putImageData(pixels, 0, 0);
  tip.hidden = !label;
  shown = label;
}

function show(label, x, y) {
  if (label !== shown) highlight(label);
  const beside = (at, size, room) => `${Math.max(0, at + GAP + size < room ? at + GAP : at - GAP - size)}px`;
  tip.style.left = beside(x, tip.offsetWidth, innerWidth);
  tip.style.top = beside(y, tip.offsetHeight, innerHeight);
}

function labelUnder({ target, clientX, clientY }) {
  if (body.contains(target)) return target.closest("tr")?.rowIndex ?? 0;
  if (!stage.contains(target)) return 0;
  const { labels, width, height } = picture;
  const box = stage.getBoundingClientRect();
  const index = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
  return labels[index((clientY - box.top) / box.height, height) * width + index((clientX - box.left) / box.width, width)];
}

function keep(wanted) {
  kept = tip.classList.toggle("kept", wanted);
}

const chosenView = () => document.querySelector("input:checked").value;

function showView() {
  for (const part of document.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== chosenView();
}

addEventListener("pointermove", event => kept || event.buttons || show(labelUnder(event), event.clientX, event.clientY));
addEventListener("click", event => {
  if (event.target.closest("#tip, nav")) return;
  const label = labelUnder(event);
  keep(label > 0 && !(kept && label === shown));
  show(label, event.clientX, event.clientY);
});
body.addEventListener("keyup", ({ target }) => {
  const box = target.getBoundingClientRect();
  show(target.rowIndex, box.left, box.bottom);
});
addEventListener("change", showView);
showView();
