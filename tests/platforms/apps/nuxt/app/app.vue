<script setup>
import { answers } from "../answers.js";

const { data: onServer } = await useAsyncData("answers", answers);
const inPage = ref("");
onMounted(async () => (inPage.value = await answers()));
</script>

<template>
  <p id="server">{{ onServer }}</p>
  <p id="page">{{ inPage }}</p>
</template>
