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

// One toy's part of the page.
class Panel {
  constructor(root) {
    this.root = root;
    this.data = JSON.parse(this.find("script").textContent);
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

  quote(chosen) {
    this.root.querySelectorAll("blockquote").forEach((quote, i) => (quote.hidden = i !== chosen));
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
