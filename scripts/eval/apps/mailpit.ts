import { READ_MARK, type RealApp, requestJson, type Server, type Snapshot } from './real-app.ts';

export interface Message {
  ID: string;
  Subject: string;
  Read: boolean;
  Tags: string[];
}

export function mailpitApi<Answer>({ origin }: Server, path: string, method?: string, body?: unknown): Promise<Answer> {
  return requestJson(`${origin}/api/v1/${path}`, { method, body });
}

/** From the list, because fetching one message marks it read. */
export async function readMessages(server: Server): Promise<Message[]> {
  return (await mailpitApi<{ messages: Message[] }>(server, 'messages?limit=500')).messages;
}

export const mailpit: RealApp = {
  name: 'mailpit',
  launcher: 'mailpit',
  startPath: '/',
  ready: 'a.message',
  async snapshot(server: Server): Promise<Snapshot> {
    return Object.fromEntries(
      (await readMessages(server)).flatMap(({ ID, Subject, Read, Tags }) => [
        [`message ${ID}`, { Subject, Tags }],
        [`${READ_MARK} ${ID}`, Read],
      ]),
    );
  },
};
