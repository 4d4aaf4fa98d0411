// What the toys share. Text only ever enters a page as a text node, so a name cannot become markup.
"use strict";

const toys = {};

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const range = (count) => [...Array(count).keys()];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const counted = (count, word, plural = word + "s") => `${count} ${count === 1 ? word : plural}`;

// A button that has nothing to do keeps the keyboard's focus, which a disabled one would drop.
const allow = (button, allowed) => button.setAttribute("aria-disabled", !allowed);
const allowed = (button) => button.getAttribute("aria-disabled") !== "true";

// The second click of a double click would land on whatever the first one put under the pointer, so it is dropped.
// A control that is meant to be clicked quickly says `data-repeats`.
function dropSecondClicks(root) {
  const near = 12; // pixels. A phone also counts two quick taps on neighbouring buttons as a double one
  let last;
  root.addEventListener("click", (event) => {
    const isSecond = event.detail > 0 && event.detail % 2 === 0 && last && Math.hypot(event.x - last.x, event.y - last.y) < near;
    last = event;
    if (!isSecond || event.target.closest("[data-repeats]")) return;
    event.stopPropagation();
    event.preventDefault();
  }, { capture: true });
}

// One toy's part of the page.
class Panel {
  constructor(root) {
    this.root = root;
    this.data = JSON.parse(this.find("script").textContent);
    dropSecondClicks(root);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  fill(selector, ...children) {
    this.find(selector).replaceChildren(...children.flat());
  }

  say(text) {
    this.find(".status").textContent = text;
  }

  // Of the things that the page has for each claim, shows those of one.
  quote(chosen) {
    for (const part of this.root.querySelectorAll("[data-claim]")) part.hidden = +part.dataset.claim !== chosen;
  }

  // Marks the buttons of these moves, and brings the first into view without moving the page.
  markOptions(places) {
    const list = this.find(".options");
    for (const place of places) list.children[place].classList.add("hinted");
    if (places.length) list.scrollTop = list.children[places[0]].offsetTop - list.clientHeight / 3;
  }

  // The control of this name, which calls `act` when it is used.
  control(name, act) {
    const control = this.find(`[name=${name}]`);
    control?.addEventListener(control.matches("button") ? "click" : "input", () => allowed(control) && act());
    return control;
  }
}

function showValue(slider, text = slider.value) {
  slider.nextElementSibling.textContent = text;
  slider.setAttribute("aria-valuetext", text);
}

// A link to a claim opens the folds around it.
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target?.matches(".claim")) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  target.scrollIntoView();
}

// Pointing at a claim in the lemma graph leaves only what it rests on.
function traceLemmas(graph) {
  const edges = [...graph.querySelectorAll("[data-to]")];
  function trace(event) {
    const node = event.type.endsWith("out") ? null : event.target.closest(".scroll .node");
    const needed = new Set(node ? [node.getAttribute("href")] : []);
    for (const each of needed) for (const edge of edges) if (edge.dataset.to === each) needed.add(edge.dataset.from);
    for (const part of graph.querySelectorAll(".scroll .node, [data-to]")) {
      const near = node?.ownerSVGElement === part.ownerSVGElement;
      part.classList.toggle("faded", near && !needed.has(part.dataset.to ?? part.getAttribute("href")));
    }
  }
  for (const type of ["mouseover", "mouseout", "focusin", "focusout"]) graph.addEventListener(type, trace);
}

addEventListener("hashchange", () => unfold(location.hash));
addEventListener("click", (event) => unfold(event.target.closest("a[href^='#']")?.getAttribute("href") ?? ""));
addEventListener("DOMContentLoaded", () => {
  for (const root of document.querySelectorAll("[data-toy]")) toys[root.dataset.toy](new Panel(root));
  document.querySelectorAll("[data-lemmas]").forEach(traceLemmas);
  unfold(location.hash);
});
