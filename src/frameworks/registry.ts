// Every framework and bridge. A new one is its own file and one line here.

import type { Framework } from "../model/framework.ts";
import { actix } from "./actix.ts";
import { arkui } from "./arkui.ts";
import { aspnet } from "./aspnet.ts";
import { astroRoutes } from "./astro.ts";
import { axum } from "./axum.ts";
import { blazor } from "./blazor.ts";
import { chi } from "./chi.ts";
import { pathConstants } from "./constants.ts";
import { django } from "./django.ts";
import { djangoViews } from "./django-views.ts";
import { drupal } from "./drupal.ts";
import { echo } from "./echo.ts";
import { expo } from "./expo.ts";
import { express } from "./express.ts";
import { fabric } from "./fabric.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { flask } from "./flask.ts";
import { gin } from "./gin.ts";
import { goframe } from "./goframe.ts";
import { gorilla } from "./gorilla.ts";
import { hono } from "./hono.ts";
import { httpClients } from "./http-clients.ts";
import { laravel } from "./laravel.ts";
import { minimalApi } from "./minimal-api.ts";
import { nestjs } from "./nestjs.ts";
import { netHttp } from "./net-http.ts";
import { next } from "./next.ts";
import { nuxt } from "./nuxt.ts";
import { play } from "./play.ts";
import { rails } from "./rails.ts";
import { reactNative } from "./react-native.ts";
import { reactRouter } from "./react-router.ts";
import { reactRouterFiles } from "./react-router-files.ts";
import { rocket } from "./rocket.ts";
import { spring } from "./spring.ts";
import { sveltekit } from "./sveltekit.ts";
import { swiftObjc } from "./swift-objc.ts";
import { swiftUi } from "./swiftui.ts";
import { vapor } from "./vapor.ts";

export const FRAMEWORKS: readonly Framework[] = [
  actix,
  arkui,
  aspnet,
  astroRoutes,
  axum,
  blazor,
  chi,
  pathConstants,
  djangoViews,
  django,
  drupal,
  echo,
  expo,
  express,
  fabric,
  fastapi,
  fastify,
  flask,
  gin,
  goframe,
  gorilla,
  hono,
  httpClients,
  laravel,
  minimalApi,
  nestjs,
  netHttp,
  next,
  nuxt,
  play,
  rails,
  reactNative,
  reactRouter,
  reactRouterFiles,
  rocket,
  spring,
  sveltekit,
  swiftObjc,
  swiftUi,
  vapor,
];
