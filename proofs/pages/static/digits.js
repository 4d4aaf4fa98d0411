// What the toys with binary digits share.

const digitsOf = (number, width) => range(width).map((place) => (number >> (width - 1 - place)) & 1);
const digitCells = (number, width) => digitsOf(number, width).map((bit) => html("td", { class: `d${bit}` }, bit));
