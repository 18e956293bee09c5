"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const nodes = all(".node");
const links = all("line");
const buttons = all("#topics button");
const [pickedText, pickedLink] = document.getElementById("picked").children;
const beside = () => getComputedStyle(document.getElementById("documents")).position === "sticky";
let pinned = null;

function show(sentence) {
  const source = document.getElementById(`s${sentence}`);
  pickedText.textContent = source.textContent;
  pickedLink.textContent = source.closest("article").querySelector("bdi").textContent;
  pickedLink.href = `#s${sentence}`;
  for (const node of nodes) node.classList.toggle("picked", node.dataset.sentence === sentence);
  for (const link of links) link.classList.toggle("picked", link.dataset.ends.split(" ").includes(sentence));
}

function pin(sentence) {
  show((pinned = sentence));
  // On a phone the documents are far below, and jumping there would take the graph away.
  if (beside()) location.replace(`#s${sentence}`);
}

for (const node of nodes) {
  const sentence = node.dataset.sentence;
  node.setAttribute("aria-label", document.getElementById(`s${sentence}`).textContent);
  for (const event of ["mouseenter", "focus"]) node.addEventListener(event, () => show(sentence));
  node.addEventListener("mouseleave", () => pinned && show(pinned));
  node.addEventListener("click", () => pin(sentence));
  node.addEventListener("keydown", (event) => event.key === "Enter" && pin(sentence));
}

for (const link of all("#summary a")) {
  link.addEventListener("click", () => {
    show((pinned = link.hash.slice(2)));
    for (const other of all("#summary a")) other.classList.toggle("picked", other === link);
  });
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const topic = button.getAttribute("aria-pressed") === "true" ? null : button.dataset.topic;
    for (const other of buttons) other.setAttribute("aria-pressed", other.dataset.topic === topic);
    for (const item of all(".node, .sentence")) {
      item.classList.toggle("faded", topic !== null && item.dataset.topic !== topic);
    }
  });
}
