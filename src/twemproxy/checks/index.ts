import { staleProxy } from './config-stale.ts';
import { proxyFailing } from './proxy-failing.ts';
import { proxyMisrouted } from './proxy-misrouted.ts';

export const BACKEND_CHECKS = [proxyMisrouted];

export const POOL_CHECKS = [staleProxy];

export const ROUTING_CHECKS = [...BACKEND_CHECKS, ...POOL_CHECKS];

export const TRAFFIC_CHECKS = [proxyFailing];

export const TWEMPROXY_CHECKS = [...ROUTING_CHECKS, ...TRAFFIC_CHECKS];
