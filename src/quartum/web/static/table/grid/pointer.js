// Choosing cells and ranges with a mouse or a finger.

/** @import { Grid } from "./grid.js" */

/** @param {Grid} grid */
export function listenToPointer(grid) {
  const { field, painter } = grid;
  let byTouch = false;

  /** @param {Event} event */
  const headingAt = ({ target }) => (target instanceof Element ? target.closest("[role=columnheader]") : null);

  painter.sheet.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));

  // A tap sends this too, but a swipe does not.
  painter.sheet.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const heading = headingAt(event);
    const place = grid.geometry.placeAt(event);
    const { chosen } = grid.selection;
    const again = !heading && place.row === chosen.row && place.column === chosen.column;
    // The first press of a double click chose the cell. The page may have moved under the pointer since.
    if (event.detail > 1 || (byTouch && again)) return void (!heading && event.button === 0 && field.open());
    field.finish();
    grid.focus();
    if (heading) {
      const first = event.shiftKey ? chosen.column : place.column;
      grid.select({ row: 0, column: first }, { row: grid.source.height - 2, column: place.column });
    } else if (event.button === 0) {
      grid.choose(event.shiftKey ? chosen : place, place);
      if (!byTouch) drag(event);
    } else if (!grid.selection.has(place.row, place.column)) grid.choose(place);
  });

  painter.header.addEventListener("click", (event) => {
    const box = headingAt(event)?.getBoundingClientRect();
    if (box && event.target instanceof HTMLButtonElement) grid.onMenu(box.left, box.bottom, true);
  });

  painter.sheet.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    grid.onMenu(event.clientX, event.clientY, headingAt(event) !== null);
  });

  /** Extends the range until the button is let go, scrolling while the pointer is outside. @param {MouseEvent} press */
  function drag(press) {
    const held = new AbortController();
    let pointer = press;
    const follow = () => {
      const moved = Math.hypot(pointer.clientX - press.clientX, pointer.clientY - press.clientY) > 4;
      if (moved) grid.choose(grid.selection.chosen, grid.geometry.placeAt(pointer));
    };
    const timer = setInterval(follow, 80);
    held.signal.onabort = () => clearInterval(timer);
    const onMove = (/** @type {MouseEvent} */ event) => {
      pointer = event;
      if (event.buttons) follow();
      else held.abort();
    };
    addEventListener("mousemove", onMove, { signal: held.signal });
    addEventListener("mouseup", () => held.abort(), { signal: held.signal });
  }
}
