/** Chinese, Japanese and Korean put no spaces around markers or addresses, which CommonMark counts on. */
import { Tokenizer, type Tokens } from 'marked';
import cjkFriendly from 'marked-cjk-friendly';

const friendly = cjkFriendly().tokenizer!;

/** Full-width punctuation, or a letter straight after the host's name. */
const URL_END = /[\u2018-\u201f\u2026\u3000-\u303f\uff00-\uff65]|(?<=^\w+:\/\/[\w.:-]+)[\u2e80-\ud7ff]/;

class CjkTokenizer extends Tokenizer {
  override emStrong(source: string, masked: string, before?: string): Tokens.Em | Tokens.Strong | undefined {
    return friendly.emStrong!.call(this, source, masked, before) || undefined;
  }

  override del(source: string, masked: string, before?: string): Tokens.Del | undefined {
    return friendly.del!.call(this, source, masked, before) || undefined;
  }

  override url(source: string): Tokens.Link | undefined {
    const link = super.url(source);
    return link && super.url(link.raw.split(URL_END)[0]!);
  }
}

export const cjkTokenizer: Tokenizer = new CjkTokenizer();
