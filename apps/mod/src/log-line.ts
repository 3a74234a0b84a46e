import { plain, type Admission } from '@imagegate/gateway';

/** What became of an image, its name, and the id that `/imagegate show` takes. */
export const logLineOf = (
  { summary, id }: Pick<Admission, 'summary' | 'id'>,
  name: string | undefined,
): string => [summary, name, id].flatMap((part) => (part ? plain(part) : [])).join(' · ');
