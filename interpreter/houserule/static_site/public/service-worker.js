// Keeps one whole version of the site, so that it works offline. The build puts VERSION and FILES above this line.

const PREFIX = `houserule site ${new URL(".", location).pathname} `;
const CACHE = PREFIX + VERSION;

async function keepAll() {
  const cache = await caches.open(CACHE);
  const keep = async ([name, integrity]) => {
    // While a site is being uploaded, a host has files of two versions. This fails then, and a later visit tries again.
    const response = await fetch(name, { cache: "no-cache", integrity });
    if (!response.ok) throw new Error(`${name} could not be fetched`);
    // Some hosts redirect table.html to table, and a browser will not show a page that is marked as redirected.
    await cache.put(name, new Response(response.body, { headers: { "content-type": response.headers.get("content-type") } }));
  };
  // A few at a time, since a small server turns away a crowd.
  const files = Object.entries(FILES).values();
  const keepSome = async () => {
    for (const file of files) await keep(file);
  };
  await Promise.all([keepSome(), keepSome(), keepSome()]);
}

async function dropOlder() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const path = origin + pathname.replace(/\/$/, "/index.html");
  const kept = (name) => caches.match(name, { cacheName: CACHE }).catch(() => null);
  return (await kept(path)) ?? (await kept(`${path}.html`)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("message", (event) => event.data === "take over" && skipWaiting());
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
