// Streamlit adds an entry to the browser's history each time the address changes, and one click
// can change it three times. Only the first change after each action of the viewer adds one here.
if (!window.ashdeckHistory) {
  window.ashdeckHistory = true;
  const push = history.pushState.bind(history);
  let hasActed = false;
  for (const action of ["pointerup", "keydown", "input", "change", "drop"]) {
    addEventListener(action, () => (hasActed = true), true);
  }
  addEventListener("popstate", () => (hasActed = false));
  history.pushState = (...entry) => {
    if (hasActed) push(...entry);
    else history.replaceState(...entry);
    hasActed = false;
  };
}
