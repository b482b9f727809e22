// Photos go round Flutter, which takes half a second over each megabyte that passes through it.
let picked;

export const keep = (photo) => { picked = photo; };

// Gives no pixels for a photo that a later one has replaced.
export function take(name) {
  if (picked?.name !== name) return new Uint8Array();
  const {pixels} = picked;
  picked = undefined;
  return pixels;
}

// `rows` is a Python bytes object of RGB pixels.
export async function jpeg(rows, width, height) {
  const rgb = rows.toJs(), image = new ImageData(width, height), rgba = image.data;
  for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
    rgba[to] = rgb[from];
    rgba[to + 1] = rgb[from + 1];
    rgba[to + 2] = rgb[from + 2];
    rgba[to + 3] = 255;
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d", {willReadFrequently: true}).putImageData(image, 0, 0);
  const file = await canvas.convertToBlob({type: "image/jpeg", quality: 0.8});
  return new Uint8Array(await file.arrayBuffer());
}
