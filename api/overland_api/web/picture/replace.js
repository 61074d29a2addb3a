// Another picture for a map, or the one that a map file names and that did not come with it.

import { post } from "../lib/api.js";
import { filePicker } from "../lib/controls.js";
import { telling } from "../lib/notices.js";

export function replaceButton(editor) {
  const replace = async (upload) => {
    const before = editor.desk.scene.picture;
    const { file, width, height } = await post("pictures", upload, { query: { name: upload.name } });
    // The same map may have been saved at another size.
    const scaled = ([x, y]) => [(x * width) / before.width, (y * height) / before.height];
    const placing = before && { origin: scaled(before.origin), step: scaled(before.step) };
    await editor.apply("Change the picture", (edited) => Object.assign(edited.picture, placing, { file }));
  };
  const words = editor.desk.scene.picture ? "Replace the picture" : "Add the missing picture";
  return editor.file.picture && filePicker(words, telling(replace), { accept: ".jpg,.jpeg,.png,.webp" });
}
