<script setup lang="ts">
import { provide, ref } from 'vue';
import { WfChat } from 'wf-chat/vue';
import Matches from './Matches.vue';
import QuickQuestion from './QuickQuestion.vue';

const replies = ref(0);
const pins = ref(new Set<string>());
provide('pins', pins.value);
</script>

<template>
  <WfChat
    endpoint="/api/chat"
    :suggestions="['Where is the tax rate set?', 'Show me some Markdown']"
    :tool-renderers="{ search: Matches }"
    @wf-done="replies++"
  >
    <template #header><b>Tea shop, in Vue</b></template>
  </WfChat>
  <aside>
    <section>
      <h2>The app’s state</h2>
      <p>Replies: {{ replies }}</p>
      <p>Pinned: {{ [...pins].join(', ') || 'nothing yet' }}</p>
    </section>
    <QuickQuestion />
  </aside>
</template>
