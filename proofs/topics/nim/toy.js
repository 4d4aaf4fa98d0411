// Nim on three heaps, with their binary digits.

toys.nim = (panel) => {
  const losing = new Set(panel.data.losing.map(String));
  const starts = [[3, 5, 7], [2, 6, 7], [4, 5, 6], [1, 4, 7], [3, 4, 5]];
  let heaps, yours;
  let games = 0;
  const moves = () => heaps.flatMap((size, row) => range(size).map((left) => [row, left]).reverse());
  const winning = () => moves().find(([row, left]) => losing.has(String(heaps.map((size, i) => (i === row ? left : size)))));
  const taking = ([row, left]) => `${heaps[row] - left} from row ${row + 1}`;
  const reply = panel.control("reply", () => play(winning() ?? moves()[0]));
  const hint = panel.control("hint", () =>
    panel.say(winning() ? `Take ${taking(winning())}, and every column is even.` : "Every column is even already, so no move wins."),
  );
  panel.control("again", start);

  function play([row, left]) {
    const done = `${yours ? "You take" : "The book takes"} ${taking([row, left])}.`;
    const byKeyboard = document.activeElement.matches(":focus-visible");
    heaps[row] = left;
    const columns = losing.has(String(heaps)) ? "Every column is even." : "Some column is odd.";
    const outcome = sum(heaps) ? columns : yours ? "You win!" : "The book wins.";
    yours = !yours;
    show(`${done} ${outcome}`);
    if (byKeyboard) (panel.find(".stones button:enabled") ?? (sum(heaps) ? reply : panel.find("[name=again]"))).focus();
  }

  function show(text) {
    const rows = heaps.map((size, row) => {
      const stones = range(size).map((left) => {
        const stone = html("button", { "aria-label": `Take ${taking([row, left])}`, onclick: () => play([row, left]) });
        stone.disabled = !yours;
        return stone;
      });
      return html("tr", {}, html("th", { scope: "row" }, size), html("td", {}, html("div", { class: "stones" }, stones)), digitCells(size, 3));
    });
    const total = heaps.reduce((a, b) => a ^ b);
    panel.fill("tbody", rows, html("tr", { class: "result" }, html("th", { scope: "row", colspan: 2 }, "XOR"), digitCells(total, 3)));
    allow(reply, !yours && sum(heaps) > 0);
    allow(hint, yours && sum(heaps) > 0);
    panel.say(text);
  }

  function start() {
    heaps = [...starts[games++ % starts.length]];
    yours = true;
    show("Your move. Choose a stone: it goes, with all those to its right.");
  }

  start();
};
