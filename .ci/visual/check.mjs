// Has other people's code read a file of ours, and prints what it saw as JSON.
//
//   check.mjs mermaid FILE…        Mermaid's parser
//   check.mjs drawio FILE          mxGraph, which draw.io is built on, in Chromium
//   check.mjs drawnix FILE [PNG]   Drawnix's own board, in Chromium
//   check.mjs page FILE [SLIDE…]   Chromium, from disk
//
// $CHROMIUM is the browser. Every request that is not for a file is refused and listed.
/* global document, window */
import { readFileSync } from 'node:fs'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { chromium } from 'playwright-chromium'

/** @typedef {import('playwright-chromium').Page} Page */

/**
 * @param {string[]} files
 * @returns {Promise<boolean[]>} whether each parses
 */
async function parseMermaid(files) {
  const script = fileURLToPath(import.meta.resolve('mermaid/dist/mermaid.min.js'))
  const { seen } = await inBrowser(async (page) => {
    await page.addScriptTag({ path: script })
    return page.evaluate(async (sources) => {
      const { mermaid } = /** @type {any} */ (window)
      const parsed = []
      for (const source of sources) {
        parsed.push(Boolean(await mermaid.parse(source, { suppressErrors: true })))
      }
      return parsed
    }, files.map((file) => readFileSync(file, 'utf8')))
  })
  return seen
}

/**
 * @param {Page} page
 * @param {string} file
 * @returns {Promise<object>} the labels that were drawn, and how many edges join two nodes
 */
async function drawBoard(page, file) {
  await page.evaluate(() => Object.assign(window, { mxLoadResources: false, mxLoadStylesheets: false }))
  await page.addScriptTag({ path: fileURLToPath(import.meta.resolve('mxgraph/javascript/mxClient.js')) })
  return page.evaluate((xml) => {
    const { mxCodec, mxGraph, mxUtils } = /** @type {any} */ (window)
    const [parsed, graph] = [mxUtils.parseXml(xml), new mxGraph(document.body)]
    new mxCodec(parsed).decode(parsed.querySelector('mxGraphModel'), graph.getModel())
    /** @type {{ source: unknown, target: unknown }[]} */
    const edges = graph.getChildEdges(graph.getDefaultParent())
    return {
      labels: [...document.querySelectorAll('text')].map((text) => text.textContent),
      edges: edges.filter((edge) => edge.source && edge.target).length,
    }
  }, readFileSync(file, 'utf8'))
}

/**
 * @param {Page} page
 * @param {string} file
 * @param {string[]} picture where to keep a screenshot, if anywhere
 * @returns {Promise<object>} the labels, those cut off, how many elements were drawn, and whether any lacked a size
 */
async function drawDrawnix(page, file, [picture]) {
  const contents = `
    import { Board, Wrapper } from '@plait-board/react-board'
    import { withDraw } from '@plait/draw'
    import { createElement } from 'react'
    import { createRoot } from 'react-dom/client'
    const board = { value: ${readFileSync(file, 'utf8')}.elements, options: {}, plugins: [withDraw] }
    createRoot(document.querySelector('main')).render(createElement(Wrapper, board, createElement(Board)))`
  const { outputFiles } = await build({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, write: false })
  // The board wants local storage, which a blank page has not.
  await page.goto(pathToFileURL(import.meta.dirname).href)
  await page.setContent('<main style="height: 1400px"></main>')
  await page.addStyleTag({ path: `${import.meta.dirname}/node_modules/@plait-board/react-board/index.css` })
  await page.addScriptTag({ content: outputFiles[0].text })
  // With React 19 the board draws no text, and says nothing.
  await page.locator('foreignObject').first().waitFor()
  await page.waitForFunction(() => [...document.querySelectorAll('foreignObject')].every((room) => room.textContent))
  if (picture) await page.screenshot({ path: picture, fullPage: true })
  return {
    labels: await page.textContent('main'),
    cut: await page.locator('foreignObject').evaluateAll((rooms) => rooms
      .filter((room) => (room.firstElementChild?.scrollHeight ?? 0) > room.clientHeight)
      .map((room) => room.textContent)),
    elements: await page.locator('[plait-data-id]').count(),
    lacking: (await page.innerHTML('main')).includes('NaN'),
  }
}

/**
 * @param {Page} page
 * @param {string} file
 * @param {string[]} slides
 * @returns {Promise<string>} the text of the page, or of those slides
 */
async function readPage(page, file, slides) {
  await page.goto(pathToFileURL(file).href)
  let text = slides.length > 0 ? '' : await page.innerText('body')
  for (const slide of slides) {
    await page.goto(`${pathToFileURL(file).href}#/${slide}`)
    text += await page.locator(`#slideshow .slidev-page-${slide} .slidev-layout`).innerText()
  }
  return text
}

/**
 * @template T
 * @param {(page: Page) => Promise<T>} look
 * @returns {Promise<{ seen: T, title: string, requests: string[] }>}
 */
async function inBrowser(look) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM })
  try {
    const page = await browser.newPage()
    /** @type {string[]} */
    const requests = []
    page.setDefaultTimeout(120_000)
    await page.route(/^https?:/, (route) => {
      requests.push(route.request().url())
      return route.abort()
    })
    return { seen: await look(page), title: await page.title(), requests }
  } finally {
    await browser.close()
  }
}

const [kind, file, ...rest] = process.argv.slice(2)
/** @type {(page: Page, file: string, rest: string[]) => Promise<unknown>} */
const look = { drawio: drawBoard, drawnix: drawDrawnix }[kind] ?? readPage
const result = kind === 'mermaid' ? await parseMermaid([file, ...rest]) : await inBrowser((page) => look(page, file, rest))
console.log(JSON.stringify(result))
