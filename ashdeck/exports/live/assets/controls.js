// The reader's values: the sliders that set them, the address that keeps them, and their copies.

const byId = (id) => document.getElementById(id);
const ADDRESS_MILLISECONDS = 350; // Safari refuses an address that changes at every frame
const DOUBLE_CLICK = 2;

class Controls {
  #beforeReset;
  #fragment;
  #isAddressResting = false;

  constructor(sent, onChange) {
    Object.assign(this, { sent, onChange, sliders: sent.setup.sliders });
    this.sentValues = this.sliders.map(({ value }) => value);
    this.rows = [...document.querySelectorAll(".slider")];
    for (const control of document.querySelectorAll(":disabled")) control.disabled = false;
    this.rows.forEach((row, place) => {
      const { stops } = this.sliders[place];
      const input = row.querySelector("input");
      const moveTo = (stop) => stop in stops && this.#set(this.values.map((own, at) => (at === place ? stops[stop] : own)));
      input.oninput = () => moveTo(input.valueAsNumber);
      row.querySelector(".less").onclick = () => moveTo(input.valueAsNumber - 1);
      row.querySelector(".more").onclick = () => moveTo(input.valueAsNumber + 1);
    });
    byId("axis").onchange = ({ target }) => this.#set(this.values, target.selectedIndex, this.#beforeReset);
    byId("reset").onclick = ({ detail }) => {
      if (detail >= DOUBLE_CLICK) return;
      if (this.#beforeReset) this.#set(this.#beforeReset);
      else this.#set(this.sentValues, this.along, this.values);
    };
    if (sent.link) byId("copy-link").onclick = () => this.#copy(linkText, "It opens in the designer's dashboard.");
    byId("copy-command").onclick = () => this.#copy(commandText, "Its --set options fit any ashdeck command.");
    addEventListener("hashchange", () => this.followAddress());
  }

  // A value that is no stop of its slider is left as it was sent.
  followAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const values = this.sliders.map((slider) => {
      const given = fields.get(`p.${slider.path}`);
      return slider.stops.find((stop) => typedValue(slider, stop) === given) ?? slider.value;
    });
    this.#set(values, Math.max(0, this.sliders.findIndex(({ path }) => path === fields.get("axis"))));
  }

  #set(values, along = this.along, beforeReset = null) {
    [this.values, this.along, this.#beforeReset] = [values, along, beforeReset];
    const moved = new URLSearchParams(along ? { axis: this.sliders[along].path } : {});
    this.sliders.forEach((slider, place) => {
      const [row, value] = [this.rows[place], values[place]];
      const axis = new Axis(slider, value);
      const isMoved = row.classList.toggle("moved", value !== slider.value);
      row.querySelector("input").value = slider.stops.indexOf(value);
      row.querySelector("input").setAttribute("aria-valuetext", axis.text(value));
      row.querySelector("output").textContent = axis.text(value);
      row.querySelector(".sent").textContent = isMoved ? `the designer's: ${axis.text(slider.value)}` : "";
      if (isMoved) moved.set(`p.${slider.path}`, typedValue(slider, value));
    });
    byId("axis").selectedIndex = along;
    byId("reset").textContent = beforeReset ? "Undo the reset" : "Reset to the designer's values";
    byId("reset").disabled = !beforeReset && `${values}` === `${this.sentValues}`;
    byId("copied").hidden = true;
    this.#fragment = `${moved}`;
    this.#keepInAddress();
    this.onChange({ values, along });
  }

  #keepInAddress() {
    if (this.#isAddressResting || location.hash.slice(1) === this.#fragment) return;
    this.#isAddressResting = true;
    setTimeout(() => {
      this.#isAddressResting = false;
      this.#keepInAddress();
    }, ADDRESS_MILLISECONDS);
    try {
      history.replaceState(null, "", `#${this.#fragment}`);
    } catch {
      // A mail program's preview may have no address of its own.
    }
  }

  // The text is also shown and selected, since a page from a file may have no clipboard.
  async #copy(textOf, use) {
    const [box, told] = ["textarea", "[role=status]"].map((part) => byId("copied").querySelector(part));
    byId("copied").hidden = false;
    for (const file of document.querySelectorAll(".file")) file.hidden = textOf !== commandText;
    box.value = textOf(this.sent, this);
    box.focus();
    box.select();
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(box.value);
    } catch {
      isCopied = document.execCommand("copy");
    }
    told.textContent = `${isCopied ? "Copied." : "Copy the selected text."} ${use}`;
  }
}
