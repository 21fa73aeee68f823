/** A real Alertmanager, and a webhook on loopback that records what it delivers. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { parse, stringify } from 'yaml';
import { ROOT } from './installers.ts';
import type { Lab } from './lab.ts';
import { program } from './programs.ts';
import type { Match } from './scrape.ts';

export interface Page {
  status: 'firing' | 'resolved';
  labels: Match;
  annotations: Match;
  startsAt: string;
}

export interface Notification {
  receiver: string;
  status: 'firing' | 'resolved';
  groupLabels: Match;
  alerts: Page[];
}

interface AlertmanagerOptions {
  /** Makes the configuration from the webhook's URL. By default every alert goes there within a second or two. */
  config?: (webhookUrl: string) => object;
  onNotification?: (notification: Notification) => void;
}

function everythingAtOnce(url: string) {
  return {
    route: { receiver: 'webhook', group_by: ['alertname'], group_wait: '1s', group_interval: '1s' },
    receivers: [{ name: 'webhook', webhook_configs: [{ url, send_resolved: true }] }],
  };
}

export const EXAMPLE = join(ROOT, 'alerts/alertmanager.example.yaml');

/** The shipped example, with its receivers at `url`, and these settings of its route changed. */
export function exampleFor(url: string, route: object = {}) {
  const config = parse(readFileSync(EXAMPLE, 'utf8').replaceAll('http://127.0.0.1:5001/', url));
  const templates = config.templates.map((file: string) => join(ROOT, 'alerts', file));
  return { ...config, templates, route: { ...config.route, ...route } };
}

export async function startWebhook(lab: Lab, receive: (notification: Notification, path: string) => void) {
  const port = await lab.port();
  const server = createServer((request, response) => {
    json(request).then(
      (body) => {
        receive(body as Notification, request.url!);
        // As Slack answers.
        response.end('ok');
      },
      () => response.writeHead(400).end(),
    );
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  lab.defer(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${port}/`;
}

export async function startAlertmanager(lab: Lab, options: AlertmanagerOptions = {}) {
  const notifications: Notification[] = [];
  /** What was sent in another format than the webhook's, by path. */
  const messages: Record<string, any[]> = {};
  const webhookUrl = await startWebhook(lab, (notification, path) => {
    if (!notification.alerts) return void (messages[path] ??= []).push(notification);
    notifications.push(notification);
    options.onNotification?.(notification);
  });
  const port = await lab.port();
  const url = `http://127.0.0.1:${port}`;
  const config = (options.config ?? everythingAtOnce)(webhookUrl);
  const daemon = lab.spawn(program('alertmanager'), [
    `--config.file=${lab.write(`alertmanager-${port}.yaml`, stringify(config))}`,
    `--storage.path=${join(lab.folder, `alertmanager-${port}`)}`,
    `--web.listen-address=127.0.0.1:${port}`,
    `--web.external-url=${url}`,
    '--cluster.listen-address=',
  ]);
  await daemon.ready(async () => (await fetch(`${url}/-/ready`)).ok);

  return {
    port,
    url,
    daemon,
    notifications,
    messages,
    /** The delivered alerts that have these labels, oldest first. A group's alerts come again whenever it changes. */
    pages: (match: Match = {}, status: Page['status'] = 'firing') =>
      notifications
        .flatMap(({ alerts }) => alerts)
        .filter((page) => page.status === status)
        .filter(({ labels }) => Object.entries(match).every(([name, value]) => labels[name] === value)),
  };
}

export type Alertmanager = Awaited<ReturnType<typeof startAlertmanager>>;
