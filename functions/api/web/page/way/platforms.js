/** Where robots.txt goes on each platform, from that platform's own docs. `Backticks` mark code. */

/**
 * `takes` is what the platform accepts: the whole file, only added lines, or no edit at all.
 * @typedef {{name: string, takes?: "lines" | "nothing", steps: string[], docs: string}} Platform
 * @type {Platform[]}
 */
export const PLATFORMS = [
  {
    name: "WordPress",
    steps: [
      "WordPress makes up a robots.txt of its own, so you may find no file to replace.",
      "Upload the new file to the top folder of your site, or paste it into a plugin that edits robots.txt.",
      "A developer can change WordPress's own text with the `robots_txt` filter instead.",
    ],
    docs: "https://developer.wordpress.org/reference/hooks/robots_txt/",
  },
  {
    name: "Shopify",
    takes: "lines",
    steps: [
      "Shopify builds the file from a template. Under Online Store › Themes, choose Edit code.",
      "Open `templates/robots.txt.liquid`. If there is none, add a new template for robots.txt.",
      "Keep the Liquid that is there, so that Shopify can update its own rules.",
    ],
    docs: "https://shopify.dev/themes/architecture/templates/robots-txt-liquid",
  },
  {
    name: "Wix",
    steps: [
      "Wix serves a default file, whose whole text you can replace. Its help page says where to edit it.",
      "Each subdomain, such as one for another language, has a file of its own.",
    ],
    docs: "https://support.wix.com/en/article/editing-your-sites-robotstxt-file",
  },
  {
    name: "Squarespace",
    takes: "nothing",
    steps: [
      "Squarespace writes the file itself, and its help offers a switch in place of an editor.",
      "Open Settings › Crawlers, and tick “Block known artificial intelligence crawlers”.",
      "Its list is not ours, and has held crawlers for AI answers too. Afterwards, check your site again at the top of this page.",
    ],
    docs: "https://support.squarespace.com/hc/en-us/articles/360022347072",
  },
  {
    name: "Webflow",
    steps: [
      "Open Site settings › SEO › Indexing, and paste the new file into the robots.txt field.",
      "Save, and publish the site.",
    ],
    docs: "https://help.webflow.com/hc/en-us/articles/41954080897683-Set-robots-txt-rules",
  },
  {
    name: "Ghost",
    steps: [
      "Download your active theme from Ghost Admin, and unpack it.",
      "Put `robots.txt` in its top folder, beside the `.hbs` files. Zip the theme, and upload it.",
      "On Ghost(Pro), not every plan allows this.",
    ],
    docs: "https://ghost.org/help/modifying-robots-txt/",
  },
  {
    name: "GitHub Pages",
    steps: [
      "Commit `robots.txt` to the top of the folder that Pages publishes.",
      "Crawlers do not read it in a project site at `OWNER.github.io/PROJECT`. Put it in the repository named `OWNER.github.io` instead, or give the project its own domain.",
    ],
    docs: "https://docs.github.com/en/pages/getting-started-with-github-pages/what-is-github-pages",
  },
  {
    name: "Netlify",
    steps: [
      "`robots.txt` must end up at the top of the publish directory, which your build settings name.",
      "If a tool builds that directory, add the file to the tool's static files. Then deploy.",
    ],
    docs: "https://docs.netlify.com/configure-builds/overview/",
  },
  {
    name: "Vercel",
    steps: [
      "Vercel serves your build's static files from the root of the site.",
      "Put `robots.txt` with your framework's static files, often in `public`. Then deploy.",
    ],
    docs: "https://vercel.com/docs/build-output-api/primitives",
  },
  {
    name: "Next.js",
    steps: [
      "Save the file as `app/robots.txt`. Without the App Router, save it as `public/robots.txt`.",
      "If `app/robots.ts` or `app/robots.js` generates the file now, replace that, or put the rules there. Then deploy.",
    ],
    docs: "https://nextjs.org/docs/15/app/api-reference/file-conventions/metadata/robots",
  },
  {
    name: "Hugo",
    steps: [
      "Save the file as `static/robots.txt`, and set `enableRobotsTXT` to `false`. Then build and deploy.",
      "To keep a template instead, add the new lines to `layouts/robots.txt`.",
    ],
    docs: "https://gohugo.io/templates/robots/",
  },
  {
    name: "Jekyll",
    steps: [
      "Save `robots.txt` beside `_config.yml`. Jekyll copies it to the site as it is. Then build and deploy.",
      "Do not edit the copy in `_site`, which Jekyll generates.",
    ],
    docs: "https://jekyllrb.com/docs/structure/",
  },
  {
    name: "Cloudflare",
    steps: [
      "Put the file on the server or platform behind Cloudflare, even if that has none yet. Then purge `/robots.txt` from Cloudflare's cache.",
      "Cloudflare may put lines of its own before yours, by its managed robots.txt or by Bot Preference Sync. They do not belong in your file.",
      "While one of those is on, the next step reports their lines as added on the way. They can overrule whom you let in.",
      "To serve only your file, turn both off among the bot settings of Cloudflare's dashboard. Crawlers that only they blocked are then let in.",
    ],
    docs: "https://developers.cloudflare.com/bots/additional-configurations/managed-robots-txt/",
  },
  {
    name: "A plain server",
    steps: [
      "Upload the file to the site's top folder, so that it opens at `/robots.txt`. Crawlers look nowhere else.",
      "Keep its name in lower case, and its text in UTF-8. Each subdomain needs its own.",
    ],
    docs: "https://www.rfc-editor.org/rfc/rfc9309#section-2.3",
  },
];
