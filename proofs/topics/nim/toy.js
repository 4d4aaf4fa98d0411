// The board of any game, and beside its heaps their binary digits.

toys.nim = (panel) =>
  toys.board(panel, (position) => {
    const heaps = position.map(Number);
    const row = (name, number, attributes = {}) => html("tr", attributes, html("th", { scope: "row" }, name), digitCells(number, 3));
    const rows = heaps.map((size, i) => row(panel.data.names[i], size));
    panel.fill("tbody", rows, row("XOR", heaps.reduce((a, b) => a ^ b), { class: "result" }));
  });
