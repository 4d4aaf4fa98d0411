// The Tower of Hanoi, beside a binary counter.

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
