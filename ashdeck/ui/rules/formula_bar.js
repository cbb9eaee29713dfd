// Streamlit's grid tells the server of no selection. It does mark the chosen cell in the table
// that it keeps for screen readers, which this follows.
const CHOSEN = "td[aria-selected=true]";
const UNCHOSEN_HINT = "Click a cell to read or edit all of it here";

export default function ({ parentElement, data, setTriggerValue }) {
  const name = parentElement.querySelector(".formula-bar input");
  const box = parentElement.querySelector(".formula-bar textarea");
  // This function runs again whenever the cells change, so what must last is kept on the element.
  const bar = (box.state ??= { address: "", shown: "", followed: null, sent: {} });

  function textAt(address) {
    const [, letters, number] = /^([A-Z]{1,2})([1-9]\d*)$/.exec(address) ?? [];
    if (!letters) return null;
    const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt() - 64, 0);
    if (number > data.size[0] || column > data.size[1]) return null;
    return bar.sent[address] ?? data.rows[number - 1]?.[column - 1] ?? "";
  }

  function fit() {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  }

  function show(address) {
    const text = textAt(address);
    name.value = bar.address = text === null ? "" : address;
    box.value = text ?? "";
    bar.shown = box.value;
    box.disabled = text === null;
    box.placeholder = text === null ? UNCHOSEN_HINT : "Empty. Type, then press Enter";
    fit();
  }

  function commit() {
    if (!bar.address || box.value === bar.shown) return;
    bar.shown = box.value;
    bar.sent = { ...bar.sent, [bar.address]: box.value };
    setTriggerValue("edits", bar.sent); // all that is unanswered, since a later one replaces it
  }

  function follow() {
    const cell = document.querySelector(`.st-key-${data.grid} ${CHOSEN}`);
    const heading = cell?.closest("table").querySelector(`th[aria-colindex="${cell.ariaColIndex}"]`);
    const letters = /^[A-Z]{1,2}\b/.exec(heading?.textContent ?? "")?.[0];
    const address = letters ? letters + (cell.parentElement.ariaRowIndex - 1) : null;
    const isBeingTyped = parentElement.contains(document.activeElement);
    if (address && address !== bar.followed && !isBeingTyped) show(address);
    bar.followed = address;
  }

  name.onchange = () => {
    show(name.value.trim().toUpperCase());
    box.focus();
  };
  box.oninput = fit;
  box.onblur = commit;
  box.onkeydown = (press) => {
    if (press.isComposing) return;
    if (press.key === "Escape") show(bar.address);
    if (press.key === "Enter" && !press.shiftKey && !press.altKey) {
      press.preventDefault();
      commit();
    }
  };

  const cells = JSON.stringify(data.rows);
  if (cells !== bar.cells) [bar.cells, bar.sent] = [cells, {}];
  if (box.value === bar.shown) show(bar.address);

  bar.stop?.();
  const selection = new MutationObserver(follow);
  const watched = { subtree: true, childList: true, attributeFilter: ["aria-selected"] };
  selection.observe(document.querySelector("[data-testid=stMain]"), watched);
  addEventListener("resize", fit);
  return (bar.stop = () => {
    selection.disconnect();
    removeEventListener("resize", fit);
  });
}
