import { actionsIn } from './actions.ts';
import { segmentWords, tidy } from './words.ts';

/** Commands in German, French, Spanish, Portuguese, Italian, Dutch, Polish, Russian, Chinese, Japanese and Korean. */
const VERBS = {
  'Move to trash':
    'in den papierkorb legen,in den papierkorb verschieben,in den papierkorb,mettre à la corbeille,mover a la papelera,enviar a la papelera,mover para a lixeira,sposta nel cestino,verplaats naar prullenbak,przenieś do kosza,переместить в корзину,移至回收站,ゴミ箱へ移動,ゴミ箱に移動,휴지통으로 이동',
  Approve: 'genehmigen,approuver,aprobar,aprovar,approva,goedkeuren,zatwierdź,одобрить,批准,承認する,承認,승인',
  Reject:
    'ablehnen,zurückweisen,rejeter,refuser,rechazar,rejeitar,rifiuta,afwijzen,odrzuć,отклонить,拒绝,却下,拒否,거부',
  Archive: 'archivieren,archiver,archivar,arquivar,archivia,archiveren,archiwizuj,архивировать,归档,アーカイブ,보관',
  Restore: 'wiederherstellen,restaurer,restaurar,ripristina,herstellen,przywróć,восстановить,恢复,还原,復元,복원',
  Assign: 'zuweisen,assigner,attribuer,asignar,atribuir,assegna,toewijzen,przypisz,指派,分配,割り当て,할당',
  Resolve: 'résoudre,resolver,risolvi,oplossen,rozwiąż,решить,解决,解決,해결',
  Reopen: 'wieder öffnen,wiedereröffnen,rouvrir,réouvrir,reabrir,riapri,heropenen,переоткрыть,重新打开,再開,다시 열기',
  Reply: 'antworten,beantworten,répondre,responder,rispondi,beantwoorden,odpowiedz,ответить,回复,返信,답장',
  Comment: 'kommentieren,commenter,comentar,commenta,skomentuj,комментировать,コメントする',
  Mark: 'markieren,marquer,marcar,segna,markeren,markeer,oznacz,отметить,пометить,标记,マーク',
  Move: 'verschieben,déplacer,mover,sposta,verplaatsen,verplaats,przenieś,переместить,移动,移動,이동',
  Copy: 'kopieren,copier,copiar,copia,kopiëren,kopiuj,копировать,复制,コピー,복사',
  Duplicate: 'duplizieren,dupliquer,duplicar,duplica,dupliceren,duplikuj,дублировать,複製,복제',
  Pin: 'anheften,anpinnen,épingler,fijar,fixar,vastzetten,przypnij,закрепить,置顶,ピン留め',
  Enable: 'aktivieren,activer,activar,habilitar,ativar,abilita,inschakelen,włącz,включить,启用,有効化,활성화',
  Upload: 'hochladen,téléverser,subir,uploaden,上传,アップロード,업로드',
  Download: 'herunterladen,descargar,baixar,scarica,downloaden,pobierz,скачать,下载,ダウンロード,다운로드',
  Export: 'exportieren,exporter,exportar,esporta,exporteren,eksportuj,экспорт,导出,エクスポート,내보내기',
  Import: 'importieren,importer,importar,importa,importeren,importuj,импорт,导入,インポート,가져오기',
  Print: 'drucken,imprimer,imprimir,stampa,afdrukken,drukuj,печать,打印,印刷,인쇄',
  Send: 'senden,absenden,envoyer,enviar,invia,verzenden,wyślij,отправить,发送,送信,보내기',
  Forward: 'weiterleiten,reenviar',
  Publish: 'veröffentlichen,publier,publicar,pubblica,publiceren,opublikuj,опубликовать,发布,公開,게시',
  Update: 'aktualisieren,actualizar,更新',
  Compose: 'schreiben,verfassen',
  Show: 'anzeigen,zeigen,afficher,mostrar,mostra,tonen,pokaż,показать,显示,表示,표시',
};

/** Each negated state comes before the one that it holds. */
const STATES = {
  unread:
    'ungelesen,ungelesene,non lu,non lus,no leído,no leídos,não lida,não lidas,non letto,ongelezen,nieprzeczytane,непрочитанное,непрочитанные,未读,未読,읽지 않음',
  read: 'gelesen,lu,leído,lida,letto,gelezen,przeczytane,прочитанное,已读,既読,읽음',
  spam: 'spam,indésirable,спам,垃圾,スパム,迷惑メール,스팸',
  archived: 'archivierte,archivés,archivados,arquivados,已归档,アーカイブ済み',
  closed: 'geschlossene,fermés,cerrados,fechados,已关闭',
  completed: 'erledigt,erledigte,terminé,terminée,completado,completada,concluído,voltooid,已完成,完了済み',
};

/** More words are a title or a sentence. */
const MOST_WORDS = 6;
/** Scripts that put no space between words. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;
const THIS = /^(auf |à |a )?(diese[nsm]?|cet?|cette|est[ae]|quest[ao]|deze|dit) |^この/i;
const TO = /^(nach|zu|in|vers|à|a|para|naar|do|в|到|至|先)?$/i;
const AS = /(^| )(als|comme|como|come|jako|как)$|(为|として|に)$/i;
/** With one of these a verb names its opposite, or a state. */
const NOT_DONE = /(^| )(nicht|keine?n?|pas|no|não|non|niet|nie|не)( |$)|[不未已待非済]|取消|撤销|解除|취소|해제/i;
const SETS = /^(にする|に設定|にマーク)?$/;

type Finder = [english: string, pattern: RegExp];

function findersOf(table: Record<string, string>, place: (words: string) => string): Finder[] {
  return Object.entries(table).map(([english, all]) => {
    const either = (isUnspaced: boolean): string =>
      all
        .split(',')
        .filter((word) => UNSPACED.test(word) === isUnspaced)
        .join('|') || '(?!)';
    return [english, new RegExp(place(`(?:(?<!\\S)(?:${either(false)})(?!\\S)|${either(true)})`), 'i')];
  });
}

// A command begins or ends with its verb. In Japanese it always ends with it.
const VERB_FINDERS = findersOf(VERBS, (verb) => `^${verb}(?!.*[ぁ-ん])|${verb}$`);
const PLACING_FINDERS = findersOf({ Move: VERBS.Move, Copy: VERBS.Copy, Assign: VERBS.Assign }, (verb) => `^${verb}`);
const STATE_FINDERS = findersOf(STATES, (state) => state);

/** The first of the finders' words in a text, and the text before and after it. */
function take(finders: Finder[], text: string): { word: string; before: string; after: string } | undefined {
  const [word, pattern] = finders.find(([, each]) => each.test(text)) ?? [];
  const found = pattern?.exec(text);
  if (!word || !found) return undefined;
  return { word, before: tidy(text.slice(0, found.index)), after: tidy(text.slice(found.index + found[0].length)) };
}

function translate(label: string): string | undefined {
  const text = label.replace(/\s*(…|\.\.\.)$/, '');
  const placing = take(PLACING_FINDERS, text);
  if (placing && TO.test(placing.after) && (placing.after || text !== label)) return `${placing.word} to`;
  const verb = take(VERB_FINDERS, text);
  const rest = verb ? tidy(`${verb.before} ${verb.after}`) : text;
  const state = take(STATE_FINDERS, rest);
  if (NOT_DONE.test(state ? `${state.before} ${state.after}` : rest)) return undefined;
  const object = (words: string): string => words.replace(THIS, 'this ').replace(AS, '');
  if (verb?.word === 'Show') return state?.before === '' ? tidy(`Show ${state.word} ${state.after}`) : undefined;
  if (verb?.word === 'Mark' && state)
    return tidy(`Mark ${object(state.before)} ${object(state.after)} as ${state.word}`);
  // Other words beside Reply mostly say "to all", and beside Move they may name the trash.
  if ((verb?.word === 'Reply' || verb?.word === 'Move') && rest && !THIS.test(rest)) return undefined;
  if (verb) return tidy(`${verb.word} ${object(rest)}`);
  // An item of a menu may finish the sentence that its opener began.
  const finishes = state && SETS.test(state.after) && (state.before ? object(state.before) === '' : state.after !== '');
  return finishes ? `As ${state.word}` : undefined;
}

/**
 * A command with its verb and state in English and in front, so that one set of rules serves every language:
 * "Diesen Kommentar genehmigen" gives "Approve this Kommentar". Its other words stay, and so do the actions that it names.
 */
export function commandInEnglish(label: string): string {
  const english = translate(label);
  const keepsActions = english !== undefined && String(actionsIn(english)) === String(actionsIn(label));
  return keepsActions && segmentWords(label).length <= MOST_WORDS ? english : label;
}
