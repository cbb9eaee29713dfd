// Completes the link and the command of `sharing.py` with the reader's values.

// As it can be typed again, to the last digit.
function typedValue({ isPercent, decimals }, value) {
  return isPercent ? `${Fraction.written(value).times(new Fraction(100n)).float}%` : String(value / 10 ** decimals);
}

function linkText({ setup, link }, { values, along }) {
  const fields = new URLSearchParams({ ...link.fields, axis: setup.sliders[along].path });
  setup.sliders.forEach((slider, place) => fields.set(`p.${slider.path}`, typedValue(slider, values[place])));
  return `${link.address}?${fields}`;
}

function commandText({ setup, command }, { values }) {
  const words = command.sides.map((sides, place) => `--set ${sides.join(typedValue(setup.sliders[place], values[place]))}`);
  return [command.line, ...words].join(" ");
}
