// Every framework and bridge. A new one is its own file and one line here.

import type { Framework } from "../model/framework.ts";
import { astroRoutes } from "./astro.ts";
import { pathConstants } from "./constants.ts";
import { django } from "./django.ts";
import { djangoViews } from "./django-views.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { flask } from "./flask.ts";
import { hono } from "./hono.ts";
import { nestjs } from "./nestjs.ts";
import { next } from "./next.ts";
import { nuxt } from "./nuxt.ts";
import { reactRouter } from "./react-router.ts";
import { sveltekit } from "./sveltekit.ts";

export const FRAMEWORKS: readonly Framework[] = [
  astroRoutes,
  pathConstants,
  djangoViews,
  django,
  express,
  fastapi,
  fastify,
  flask,
  hono,
  nestjs,
  next,
  nuxt,
  reactRouter,
  sveltekit,
];
