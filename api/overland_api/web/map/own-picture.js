// Fetching the GM's own picture: a small one at once, and a larger one when the zoom calls for it.

import { blob } from "../lib/api.js";

// A phone cannot hold the largest.
const SIZES = matchMedia("(pointer: coarse)").matches ? [2048, 4096] : [2048, 4096, 8192];

export class PictureLoader {
  /** The latest that was asked for, and the best that has come. */
  #asked = {};
  #held = {};

  constructor(onLoad) {
    this.onLoad = onLoad;
  }

  /** Gives the scene the best image to hand. An edit makes a new scene, and must not fetch it again. */
  supply(scene, camera) {
    const { picture, picturePath: path } = scene;
    if (!picture || !path) return;
    const { version } = picture;
    // While the fog lifts, the picture from before is better than none.
    if (this.#held.path === path) picture.image = this.#held.image;
    const [left, top, right, bottom] = scene.boxOfPixels();
    const onScreen = Math.max(right - left, bottom - top) * camera.scale * Math.min(devicePixelRatio, 2);
    const wanted = Math.min(onScreen, Math.max(picture.width, picture.height));
    const size = SIZES.find((one) => one >= wanted) ?? SIZES.at(-1);
    const asked = this.#asked;
    if (asked.path !== path || asked.version !== version || asked.size < size)
      this.#load({ path, version, size });
  }

  async #load(asked) {
    this.#asked = asked;
    try {
      const image = await createImageBitmap(
        await blob(asked.path, undefined, { query: { size: asked.size } }),
      );
      if (this.#asked !== asked) return;
      this.#held = { ...asked, image };
      this.onLoad();
    } catch (error) {
      // The drawn map stands in, and the next repaint asks again.
      if (this.#asked === asked) this.#asked = {};
      if (!error.isRefusal) throw error;
    }
  }
}
