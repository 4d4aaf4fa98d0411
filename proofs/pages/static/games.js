// The board of any game or puzzle.

// A list as rows of cells: its own rows, or rows of this width. The cells that differ from the list `before` are marked.
function drawnList(list, width, before) {
  const rowsOf = (written) => {
    const items = JSON.parse(written.replace(/-?[0-9]+/g, '"$&"')); // as text, since numbers may be too large
    if (items.some(Array.isArray)) return items;
    return width ? range(items.length / width).map((row) => items.slice(row * width, (row + 1) * width)) : [items];
  };
  const old = rowsOf(before);
  const cell = (item, changed) => html("span", { class: `${item === "0" ? "d0" : "filled"} ${changed ? "changed" : ""}` }, String(item));
  const rows = rowsOf(list).map((row, r) => row.map((item, c) => cell(item, String(item) !== String(old[r]?.[c]))));
  return html("span", { class: "squares", role: "img", "aria-label": list }, rows.map((row) => html("span", {}, row.length ? row : "[]")));
}

// A puzzle has no `worth`, and no opponent. Its states far from the start have no `options`. If it has lists, it has `widths`.
// If Left and Right have different moves, `turns` says whose turn it is in each position. If play need not end, `best` has
// a move for each, a `worth` may be 0 for a draw or null if it is undecided, and far positions may have no `options`.
// `lost` is a start that the reader loses, and `heap` a word to put before the name of one. `draw` is told of each position that is shown.
toys.board = (panel, draw = () => {}) => {
  const { names, moving, positions, options, worth, widths, turns, best } = panel.data;
  const mostStones = 30;
  const mostTold = 3; // moves, in a hint
  const mostDrawn = 40000; // characters of all the options together; more cells than that make the page slow
  let history = [panel.data.start];
  const here = () => history.at(-1);
  const text = (at) => (moving > 1 ? `(${positions[at].slice(0, moving).join(", ")})` : positions[at][0]);
  const hasStones = (i) => i < moving && positions[here()][i] >= 0 && positions[here()][i] <= mostStones;
  const isDrawn = (i) => widths && positions[0][i].startsWith("[");
  const drawn = (i, at, before) => drawnList(positions[at][i], widths[i], positions[before][i]);
  const winning = (at) => options[at].find((option) => worth[option] < 0);
  const key = (at) => String(turns ? [...positions[at], turns[at]] : positions[at]);
  const undecided = (at) => `${text(at)} is undecided: no win was found, and it reaches too many positions to see.`;
  const hint = panel.control("hint", advise);
  const undo = panel.control("undo", () => (history.pop(), show()));
  const again = panel.control("again", () => start(history[0]));
  const side = panel.control("side", jump);
  const choices = worth ? names.map((_, i) => choiceOf(i)) : [];
  const fault = html("span", { class: "aside", role: "status" });
  panel.control("lost", () => start(panel.data.lost, "This start is lost: the book has an answer to every move. "));

  function choiceOf(i) {
    const values = [...new Set(positions.map((position) => position[i]))].sort((a, b) => a - b);
    return html("select", { oninput: jump }, values.map((value) => html("option", {}, value)));
  }

  function jump() {
    const wanted = String([...choices, ...(side ? [side] : [])].map((choice) => choice.value));
    const at = positions.findIndex((_, each) => key(each) === wanted);
    if (at >= 0) return start(at);
    fault.textContent = "That position is not on this board.";
    if (side) side.value = turns[history[0]];
  }

  function start(at, news) {
    history = [at];
    choices.forEach((choice, i) => (choice.value = positions[at][i]));
    if (side) side.value = turns[at];
    fault.textContent = "";
    show(news);
  }

  // The heap that a move takes stones from, if it does nothing else; otherwise -1.
  function heapOf(move) {
    const [before, after] = [positions[here()], positions[move]];
    const [i, other] = range(names.length).filter((j) => before[j] !== after[j]);
    return other === undefined && hasStones(i) && after[i] >= 0 && +after[i] < +before[i] ? i : -1;
  }

  // In the words of the page: a heap has its label, and a position is written as on its button.
  function told(move) {
    const i = heapOf(move);
    if (i < 0) return `move to ${text(move)}`;
    return `take ${positions[here()][i] - positions[move][i]} from ${panel.data.heap ?? ""}${names[i]}, leaving ${text(move)}`;
  }

  function advise() {
    const at = here();
    if (worth[at] < 0) return panel.say(`${text(at)} is lost: every move leaves the book a win.`);
    const keeping = options[at].filter((option) => worth[option] === -worth[at]);
    const good = best && worth[at] > 0 ? [best[at]] : keeping;
    const others = good.length > mostTold ? "; or make any other move that is marked" : "";
    const lead = worth[at] ? "To win" : `${text(at)} is a draw: best play goes on for ever. To keep it`;
    panel.say(`${lead}, ${good.slice(0, mostTold).map(told).join("; or ")}${others}.`);
    panel.markOptions(good.map((move) => options[at].indexOf(move)));
    for (const move of good) panel.find(`.heaps [data-move="${move}"]`)?.classList.add("hinted");
  }

  function play(at) {
    if (worth?.[at] === null) return panel.say(`${undecided(at)} Choose another move:`);
    const byKeyboard = document.activeElement.matches(":focus-visible");
    // From a lost position, the book keeps the game going as long as it can.
    const longest = () => [...options[at]].sort((a, b) => options[b].length - options[a].length)[0];
    const reply = best ? (best[at] ?? undefined) : worth && (winning(at) ?? longest());
    history.push(reply ?? at);
    const made = widths ? "" : `You move to ${text(at)}. `;
    show(made + (reply === undefined ? "" : `The book moves to ${text(reply)}. `), reply !== undefined);
    if (byKeyboard) (panel.find(".options button") ?? again).focus();
  }

  function prompt(yours) {
    const moves = options[here()];
    if (worth?.[here()] === null) return undecided(here());
    if (!moves) return "This page knows no moves beyond here.";
    if (!worth) return moves.length ? `${counted(history.length - 1, "move")} so far. Move to:` : "No move is left.";
    const isRepeated = worth[here()] === 0 && history.indexOf(here()) < history.length - 1;
    if (isRepeated) return "You have been here before, and it is a draw: best play goes on for ever. To play on, move to:";
    if (moves.length) return "Your move, to:";
    return `${yours ? "You have" : "The book has"} no move, so ${yours === worth[here()] > 0 ? "you win!" : "the book wins."}`;
  }

  function show(news = "", yours = true) {
    const position = positions[here()];
    const moves = (worth?.[here()] === null ? null : options[here()]) ?? [];
    // Where a move only takes stones from one heap, the pointer can make it on the stones.
    const stone = (i, left) => {
      const move = moves.find((option) => heapOf(option) === i && +positions[option][i] === left);
      return html("i", move === undefined ? {} : { class: "loose", "data-move": move, onclick: () => play(move) });
    };
    panel.fill(".heaps", names.flatMap((name, i) => {
      if (isDrawn(i)) return [html("b", {}, name), drawn(i, here(), history.at(-2) ?? here())];
      const stones = hasStones(i) ? range(+position[i]) : [];
      return [html("b", {}, `${name} = ${position[i]}`), html("span", {}, stones.map((left) => stone(i, left)))];
    }));
    const asBoards = widths && moves.length * text(here()).length <= mostDrawn;
    const picture = (at) => range(moving).map((i) => (isDrawn(i) ? drawn(i, at, here()) : html("span", {}, `${names[i]} = ${positions[at][i]}`)));
    panel.fill(".options", moves.map((option) => html("button", { onclick: () => play(option) }, asBoards ? picture(option) : text(option))));
    const reached = new Set(moves.map(key));
    for (const cell of document.querySelectorAll("[data-at]")) {
      cell.classList.toggle("here", cell.dataset.at === key(here()));
      cell.classList.toggle("reached", reached.has(cell.dataset.at));
    }
    draw(position);
    panel.say(news + prompt(yours));
    allow(undo, history.length > 1);
    if (hint) allow(hint, moves.length > 0);
  }

  if (worth) panel.fill(".starts", choices.map((choice, i) => html("label", {}, `${names[i]} = `, choice)), fault);
  start(here());
};
