<!-- Draws the `search` tool. It is part of this app, so what the app provides and its CSS reach it. -->
<script setup lang="ts">
import { computed, inject } from 'vue';
import type { ToolRendererProps } from 'wf-chat/vue';

const { call } = defineProps<{ call: ToolRendererProps['call'] }>();
const pins = inject<Set<string>>('pins')!;
const places = computed(() => {
  const { matches = [] } = (call.output ?? {}) as { matches?: { path: string; line: number }[] };
  return matches.map(({ path, line }) => `${path}:${line}`);
});
</script>

<template>
  <div class="matches">
    <button
      v-for="place in places"
      :key="place"
      :aria-pressed="pins.has(place)"
      @click="pins.delete(place) || pins.add(place)"
    >
      Pin {{ place }}
    </button>
  </div>
</template>
