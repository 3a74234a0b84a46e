// Writes docs/change.png and prints its note, for an edit of the example screenshot: npx tsx scripts/change-picture.ts
import sharp from 'sharp';
import { EXAMPLE, exampleGateway } from './example-gateway.ts';

/** The second card with some of the page above it, which covers the row that the card leaves. */
const CARD = { left: 1170, top: 300, width: 586, height: 196 };
const BUTTON = { left: 2716, top: 52, width: 236, height: 78 };

const [OLD, NEW] = [
  [0x25, 0x63, 0xeb],
  [0x2f, 0x6f, 0xed],
] as const;

/** Every pixel of the button is a blend of its blue with something nearly white, so its red tells how much is blue. */
const button = await sharp(EXAMPLE).extract(BUTTON).raw().toBuffer();
for (let at = 0; at < button.length; at += 3) {
  const share = (255 - button[at]!) / (255 - OLD[0]);
  for (const channel of [0, 1, 2] as const)
    button[at + channel]! += Math.round(share * (NEW[channel] - OLD[channel]));
}

const edited = await sharp(EXAMPLE)
  .composite([
    { input: await sharp(EXAMPLE).extract(CARD).toBuffer(), left: CARD.left, top: CARD.top + 2 },
    { input: button, raw: { ...BUTTON, channels: 3 }, left: BUTTON.left, top: BUTTON.top },
  ])
  .png()
  .toBuffer();

const { pictures, note } = await exampleGateway().compare({ path: EXAMPLE }, { bytes: edited });
await sharp(pictures[0]?.bytes).png({ palette: true }).toFile('docs/change.png');
console.log(note, pictures[0]?.tokens);
