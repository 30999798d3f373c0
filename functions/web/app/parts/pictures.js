// Choosing a file, and making a phone's photo small enough to send.
import { useAction } from "../core/hooks.js";
import { html } from "../core/view.js";

const SMALL_ENOUGH = 2 ** 20; // bytes
const LONGEST_SIDE = 2000;

/**
 * Whatever the browser cannot shrink goes as it is, for the API to say what is wrong with it.
 * @param {File} file
 * @returns {Promise<File>}
 */
export async function shrunk(file) {
  if (file.size <= SMALL_ENOUGH || !file.type.startsWith("image/")) return file;
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return file;
  const scale = Math.min(LONGEST_SIDE / Math.max(picture.width, picture.height), 1);
  const canvas = new OffscreenCanvas(picture.width * scale, picture.height * scale);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const blob = await canvas.convertToBlob({
    type: file.type === "image/jpeg" ? file.type : "image/webp",
    quality: 0.85,
  });
  return new File([blob], file.name, { type: blob.type });
}

/** @param {{accept: string, send: (file: File) => Promise<unknown>, look?: string, children: unknown}} props */
export function FileButton({ accept, send, look = "secondary", children }) {
  const { run, isBusy, problem } = useAction();
  /** @param {{currentTarget: HTMLInputElement}} event */
  function chosen({ currentTarget: input }) {
    const file = input.files?.[0];
    if (file) run(async () => send(await shrunk(file)));
    input.value = "";
  }
  return html`
    <label class="button ${look}">
      ${isBusy ? "Sending…" : children}
      <input class="unseen" type="file" accept=${accept} onChange=${chosen} />
    </label>
    ${problem && html`<span class="error" role="alert">${problem.message}</span>`}`;
}
