// Runs the core away from the page's thread, one request at a time.
/* eslint-env worker */
/* global DecompressionStream, loadCore */
importScripts("core.js");

/** @param {string} name */
async function download(name) {
  const { ok, body } = await fetch(name).catch(() => Response.error());
  if (!ok || !body) throw new Error(`${name}: could not be downloaded.`);
  return body;
}

const loading = download("core.wasm.gzip")
  .then((body) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer())
  .then((wasmBinary) => loadCore({ wasmBinary }));

/** @param {WorkerMessage} message */
function tell(message) {
  postMessage(message, "data" in message ? [message.data.buffer] : []);
}

/**
 * @param {object} request
 * @param {ArrayLike<number>} data
 */
async function callCore(request, data) {
  const core = await loading;
  tell({ doing: "computing" });
  const json = new TextEncoder().encode(JSON.stringify(request));
  const room = core._room_for_request(json.length + data.length);
  core.HEAPU8.set(json, room);
  core.HEAPU8.set(data, room + json.length);
  const places = core._answer_request(json.length);
  const [jsonAt, jsonLength, dataAt, dataLength] = new Uint32Array(core.HEAPU8.buffer, places, 4);
  return {
    json: JSON.parse(new TextDecoder().decode(core.HEAPU8.subarray(jsonAt, jsonAt + jsonLength))),
    data: core.HEAPU8.slice(dataAt, dataAt + dataLength),
  };
}

/** @param {string} name */
async function fetchWeights(name) {
  tell({ doing: "fetching" });
  const weights = await new Response(await download(`${name}.weights`)).arrayBuffer();
  await callCore({ task: "weights", name }, new Uint8Array(weights));
}

onmessage = async ({ data: { request, data } }) => {
  try {
    let answer = await callCore(request, data);
    while (answer.json.missingWeights) {
      await fetchWeights(answer.json.missingWeights);
      answer = await callCore(request, data);
    }
    tell(answer);
  } catch (error) {
    const text = error instanceof Error ? error.message : "The detector failed.";
    tell({ json: { error: text }, data: new Uint8Array() });
  }
};
