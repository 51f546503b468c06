/** Chinese, Japanese and Korean put no spaces around markers or addresses, which CommonMark counts on. */
import { Tokenizer, type Tokens } from 'marked';
import cjkFriendly from 'marked-cjk-friendly';
import { anyOf } from './pattern.js';

/** The scripts, compatibility ideographs, full-width forms, and the first halves of the rarer ideographs' pairs. */
const CJK_CHARACTER = /[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\ud840-\ud8bf]/;
const CJK_PUNCTUATION = /[\u2018-\u201f\u2026\u3000-\u303f\uff00-\uff65]/;
const CJK_LETTER_AFTER_HOST = /(?<=^\w+:\/\/[\w.:-]+)[\u2e80-\ud7ff]/;
const URL_END = anyOf([CJK_PUNCTUATION, CJK_LETTER_AFTER_HOST]);

const friendly = cjkFriendly().tokenizer!;

export const hasCjk = (text: string): boolean => CJK_CHARACTER.test(text);

class CjkTokenizer extends Tokenizer {
  override emStrong(source: string, masked: string, before?: string): Tokens.Em | Tokens.Strong | undefined {
    return friendly.emStrong!.call(this, source, masked, before) || undefined;
  }

  override del(source: string, masked: string, before?: string): Tokens.Del | undefined {
    return friendly.del!.call(this, source, masked, before) || undefined;
  }

  /** marked reads an address up to the next space. This reads it again, up to where the sentence goes on. */
  override url(source: string): Tokens.Link | undefined {
    const link = super.url(source);
    return link && super.url(link.raw.split(URL_END)[0]!);
  }
}

export const cjkTokenizer: Tokenizer = new CjkTokenizer();
