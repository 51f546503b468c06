<!-- A UI of the app's own, on a conversation of its own. -->
<script setup lang="ts">
import { computed } from 'vue';
import { textOf } from 'wf-chat/core';
import { useChat } from 'wf-chat/vue';

const { messages, state, send } = useChat({ endpoint: '/api/chat' });
const reply = computed(() => messages.value.findLast(({ role }) => role === 'assistant'));
</script>

<template>
  <section>
    <h2>A UI of your own</h2>
    <button :disabled="!!state.live" @click="send('List the files')">List the files</button>
    <pre>{{ reply && textOf(reply.parts) }}</pre>
  </section>
</template>
