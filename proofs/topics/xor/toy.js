// Two numbers' digits, beside the table of XOR.

toys.xor = (panel) => {
  const { table } = panel.data;
  const numbers = { a: 5, b: 12 };
  const buttons = {};
  const row = (name, cells) => html("tr", {}, html("th", { scope: "row" }, name), cells, html("td", { class: "total" }));
  const rows = Object.keys(numbers).map((name) => {
    buttons[name] = [8, 4, 2, 1].map((value) =>
      html("button", { "aria-label": `${name}, the digit worth ${value}`, onclick: () => ((numbers[name] ^= value), show()) }),
    );
    return row(name, buttons[name].map((button) => html("td", {}, button)));
  });
  const cell = (column, line, text, attributes) => svg("text", { x: 20 * column + 30, y: 20 * line + 34, ...attributes }, text);
  const frame = svg("rect", { class: "frame", width: 20, height: 20, rx: 3 });
  panel.fill(".table", table.flatMap((values, a) => [
    cell(-1, a, a, { class: "name" }),
    cell(a, -1, a, { class: "name" }),
    ...values.flatMap((value, b) => [
      svg("rect", { x: 20 * b + 20, y: 20 * a + 20, width: 20, height: 20, "fill-opacity": value / 34 }),
      cell(b, a, value),
    ]),
  ]), frame);
  panel.fill("tbody", rows, html("tr"));

  function show() {
    const { a, b } = numbers;
    Object.entries(numbers).forEach(([name, number], i) => {
      digitsOf(number, 4).forEach((bit, place) => {
        buttons[name][place].textContent = bit;
        buttons[name][place].setAttribute("aria-pressed", bit === 1);
      });
      rows[i].lastChild.textContent = `= ${number}`;
    });
    const result = row("⊕", digitCells(table[a][b], 4));
    result.className = "result";
    result.lastChild.textContent = `= ${table[a][b]}`;
    panel.find("tbody").lastChild.replaceWith(result);
    filled(frame, { x: 20 * b + 20, y: 20 * a + 20 }, []);
    panel.say(`${a} XOR ${b} = ${table[a][b]}.`);
  }

  show();
};
