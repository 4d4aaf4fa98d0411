// The toys about binary digits: the birthday cards, XOR, Hanoi and Nim.

const digitsOf = (number, width) => range(width).map((place) => (number >> (width - 1 - place)) & 1);
const digitCells = (number, width) => digitsOf(number, width).map((bit) => html("td", { class: `d${bit}` }, bit));

toys.binary = (panel) => {
  const { cards } = panel.data;
  const picked = cards.map(() => false);
  const buttons = cards.map((days, i) =>
    html("button", { onclick: () => ((picked[i] = !picked[i]), show()) }, days.map((day) => html("span", {}, day, " "))),
  );

  function show() {
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", picked[i]));
    const digits = cards.map((days, i) => html("span", { class: `d${+picked[i]}` }, +picked[i], html("small", {}, days[0])));
    panel.fill(".digits", digits.reverse());
    const firsts = cards.filter((_, i) => picked[i]).map((days) => days[0]).reverse();
    const working = firsts.length > 1 ? `: ${firsts.join(" + ")}` : "";
    panel.say(firsts.length ? `Your day is ${sum(firsts)}${working}.` : "No card is picked yet.");
  }

  panel.fill(".cards", buttons);
  show();
};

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

toys.hanoi = (panel) => {
  let discs, timer;
  const size = panel.control("discs", build);
  const move = panel.control("move", () => go(+move.value));
  const back = panel.control("back", () => go(+move.value - 1));
  const next = panel.control("next", () => go(+move.value + 1));
  const run = panel.control("run", () => {
    if (timer) return go(+move.value);
    if (move.value === move.max) go(0);
    run.textContent = "Pause";
    timer = setInterval(() => (++move.value < +move.max ? show() : go(+move.max)), 700);
  });

  function go(count) {
    timer = clearInterval(timer);
    run.textContent = "Run";
    move.value = count;
    show();
  }

  function build() {
    const count = +size.value;
    discs = range(count).map((i) => {
      const width = 36 + (94 * i) / (count - 1);
      const shape = svg("rect", { x: -width / 2, y: -19, width, height: 19, rx: 9 });
      return svg("g", { class: `disc c${i + 1}` }, shape, svg("text", { y: -5 }, i + 1));
    });
    const pegs = range(3).flatMap((i) => [
      svg("path", { d: `M${140 * i + 70} 14V164M${140 * i + 6} 164h128` }),
      svg("text", { x: 140 * i + 70, y: 186 }, `peg ${i + 1}`),
    ]);
    panel.fill(".pegs", pegs, discs);
    move.max = panel.data[count].length;
    go(0);
  }

  function show() {
    const count = +move.value;
    const step = panel.data[size.value][count - 1];
    const pegs = step?.pegs ?? discs.map(() => 1);
    discs.forEach((disc, i) => {
      const below = pegs.slice(i + 1).filter((peg) => peg === pegs[i]).length;
      disc.style.transform = `translate(${140 * pegs[i] - 70}px, ${161 - 20 * below}px)`;
      disc.dataset.peg = pegs[i];
      disc.classList.toggle("moved", step?.disc === i + 1);
    });
    panel.fill(".counter", digitsOf(count, discs.length).map((bit, place) => {
      const disc = discs.length - place;
      return html("span", { class: `d${bit} c${disc}${step?.disc === disc ? " moved" : ""}` }, bit, html("small", {}, disc));
    }));
    const end = move.value === move.max ? " The tower has arrived." : "";
    panel.say(step
      ? `Move ${count} is ${count.toString(2)} in binary. Digit ${step.disc} has just turned on, so disc ${step.disc} goes from peg ${step.source} to peg ${step.target}.${end}`
      : `The counter is at 0. The tower is ${move.max} moves from peg 3.`);
    allow(back, count > 0);
    allow(next, !end);
    showValue(move);
    showValue(size);
  }

  build();
};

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
