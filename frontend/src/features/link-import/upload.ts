export type UploadResponse = Pick<Response, "ok" | "status" | "body">;

type Options = {
  headers: Record<string, string>;
  signal: AbortSignal;
  onSent: (bytes: number) => void;
};

/**
 * Only XMLHttpRequest reports an upload's progress, but it keeps the whole response in one string. The response to a
 * larger file, with a line for each row, could be longer than a string can be.
 */
export const maxBytesWithProgress = 128 * 2 ** 20;

/** Posts a file. Like fetch, it resolves when the response starts, and its body can be read as it arrives. */
export function upload(
  url: string,
  file: File,
  { headers, signal, onSent }: Options,
): Promise<UploadResponse> {
  if (file.size > maxBytesWithProgress) return fetch(url, { method: "POST", headers, body: file, signal });

  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const body = streamResponse(request);
    request.upload.addEventListener("progress", ({ loaded }) => onSent(loaded));
    request.addEventListener("readystatechange", () => {
      const { readyState, status } = request;
      if (readyState === request.HEADERS_RECEIVED) resolve({ ok: status === 200, status, body });
    });
    request.addEventListener("loadend", () => reject(new Error("the request ended without a response")));
    signal.addEventListener("abort", () => request.abort());
    request.open("POST", url);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.send(file);
    onSent(0);
  });
}

function streamResponse(request: XMLHttpRequest): ReadableStream<Uint8Array<ArrayBuffer>> {
  const encoder = new TextEncoder();
  let readBytes = 0;
  let readLength = 0;
  return new ReadableStream({
    start(stream) {
      function read() {
        const text = request.responseText;
        stream.enqueue(encoder.encode(text.slice(readLength)));
        readLength = text.length;
      }
      request.addEventListener("progress", ({ loaded }) => {
        // Each read copies all the text so far, so wait until it has grown by 1%.
        if (loaded < readBytes * 1.01) return;
        readBytes = loaded;
        read();
      });
      request.addEventListener("load", () => {
        read();
        stream.close();
      });
      for (const type of ["error", "abort"]) {
        request.addEventListener(type, () => stream.error(new Error("the response was cut off")));
      }
    },
  });
}
