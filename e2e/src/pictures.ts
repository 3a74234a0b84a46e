import { countTokens, type Size } from '@imagegate/gateway';
import { sharp } from '@imagegate/gateway/fixtures';

export async function sizeOf(image: Uint8Array): Promise<Size> {
  const { width, height } = await sharp(image).metadata();
  return { width, height };
}

/** What the API charges for `images`, where it doesn't resize them. */
export async function tokensOf(images: readonly Uint8Array[]): Promise<number> {
  const sizes = await Promise.all(images.map(sizeOf));
  return sizes.reduce((total, size) => total + countTokens(size), 0);
}

/** A PDF with one page for each line, set large. Readers rebuild the missing index. */
export function pdfOf(lines: readonly string[]): string {
  const font = '/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>';
  const pages = lines.flatMap((line, index) => {
    const stream = `BT /F 24 Tf 36 TL 72 700 Td ${`(${line}) ' `.repeat(6)}ET`;
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]${font}/Contents ${4 + 2 * index} 0 R>>`,
      `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    ];
  });
  const kids = lines.map((_, index) => `${3 + 2 * index} 0 R`).join(' ');
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Kids[${kids}]/Count ${lines.length}>>`,
    ...pages,
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return `%PDF-1.4\n${body}trailer<</Root 1 0 R>>\n%%EOF\n`;
}

/** A notebook with one cell, whose output is `png`. */
export const notebookOf = (png: Buffer) => ({
  nbformat: 4,
  nbformat_minor: 5,
  metadata: { language_info: { name: 'python' } },
  cells: [
    {
      id: 'plot',
      cell_type: 'code',
      source: ['plot()'],
      metadata: {},
      outputs: [{ output_type: 'display_data', metadata: {}, data: { 'image/png': png.toString('base64') } }],
    },
  ],
});
