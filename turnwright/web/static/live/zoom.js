// On a small screen the board opens zoomed in, and a zoomed board follows the action.
"use strict";

// The width of a square or a token, in pixels: too small to tap, and once zoomed.
const [CRAMPED, ROOMY] = [28, 44];

class Zoom {
  #followed = null;

  // Call it once the board is on the page.
  constructor(board) {
    this.board = board;
    const across = board.svg.viewBox.baseVal.width / board.scale;
    byId("felt").style.setProperty("--roomy", `${Math.round(across * ROOMY)}px`);
    byId("felt").tabIndex = 0;
    if (matchMedia("(max-width: 60rem)").matches && byId("felt").clientWidth / across < CRAMPED) byId("zoom").click();
    byId("zoom").addEventListener("click", () => this.#centre());
  }

  // Only when they have moved or changed, so that looking around is not undone.
  follow(character) {
    const middle = character?.at?.map((value) => value + character.size / 2);
    if (!middle || `${middle}` === `${this.#followed}`) return;
    this.#followed = middle;
    this.#centre();
  }

  #centre() {
    if (!this.#followed) return;
    const felt = byId("felt");
    const point = new DOMPoint(...this.#followed).matrixTransform(this.board.svg.getScreenCTM());
    const box = felt.getBoundingClientRect();
    felt.scrollBy(point.x - box.x - box.width / 2, point.y - box.y - box.height / 2);
  }
}
