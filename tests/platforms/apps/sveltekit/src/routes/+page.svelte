<script>
  import { onMount } from "svelte";
  import { answers } from "../../answers.js";

  let { data } = $props();
  let inPage = $state("");
  onMount(async () => (inPage = await answers()));
</script>

<p id="server">{data.onServer}</p>
<p id="page">{inPage}</p>
