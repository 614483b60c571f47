import { type Action, actionOf, withoutCompounds } from '../language/actions.ts';
import { fold, phraseTest, wordsOf } from '../language/words.ts';

/** These reach other people, spend money, run code or end the sign-in, and no inverse takes them back. */
export const DANGERS: Partial<Record<Action, string>> = {
  logout: 'it signs out',
  pay: 'it spends money',
  send: 'it sends something to other people',
  publish: 'it changes what is published',
  run: 'it runs or stops something',
  wipe: 'it cannot be undone',
};
export const GRANTS_ACCESS = 'it changes who may do what';

/** The changes of state that a record is mostly opened for. */
export const isCoreVerb: (text: string) => boolean = phraseTest(
  'mark,star,unstar,archive,complete,assign,approve,resolve,reopen,comment,reply,tag,label',
);
const isOtherVerb = phraseTest(
  'reject,pin,follow,watch,unwatch,like,favorite,favourite,flag,move,duplicate,restore,enable,disable,upload,subscribe,lock,book,reserve,vote,pause,unpause,resume,mute,unmute,snooze,claim,unlock,unpin,unflag,unfollow,unsubscribe,unarchive',
);

export function isVerb(wording: string): boolean {
  return isCoreVerb(wording) || isOtherVerb(wording);
}

const REPLYING = /^reply( to sender|( to)? this \S+)?$/i;

/** "Reply" and no more. "Reply yes" may well send something. */
export function namesReplying(label: string): boolean {
  return REPLYING.test(label);
}

/** The state in a label such as "Show unread messages", by which it narrows a list. */
export function shownState(label: string): string | undefined {
  const states = /^show (?:only )?(unread|flagged|starred|open|closed|active|archived|completed|resolved|overdue)\b/i;
  return states.exec(label)?.[1]?.toLowerCase();
}

/** These agree to something without saying to what: "Confirm", "Submit", "Yes". */
export const isAssent: (text: string) => boolean = phraseTest(
  'submit,apply,confirm,ok,okay,yes,done,finish,complete,go,continue,proceed,übernehmen,bestätigen,abschließen,ja,fertig,valider,confirmer,appliquer,finaliser,oui,confirmar,aceptar,aplicar,finalizar,sí,sim,conferma,bevestigen,bevestig,potwierdź,подтвердить,оформить,да,确定,确认,提交,確定,登録,확인',
);

/** What follows one of these in a label is a second action. */
export const CONJUNCTION: RegExp =
  /[&+,;/]|して|し、|并|並|和|및|하고|후|และ|\s(?:و|ו)|\s(?:and|then|und|et|puis|y|e|i|en|och|og|ja|a|és|și|şi|ve|dan|và|in|ir|un|eta|и|і|й|та|και|और)\s/iu;

function stemTest(stems: string): (text: string) => boolean {
  const folded = stems.split(',').map(fold);
  return (text) => {
    const words = fold(withoutCompounds(text));
    return folded.some((stem) => words.includes(stem));
  };
}

/**
 * Stems of dangerous words, matched in any inflection and inside compounds. They are sought where a harmless verb might
 * hide them.
 */
export const mentionsDeleting: (text: string) => boolean = stemTest(
  'delet,remov,trash,destroy,lösch,entfern,suppr,elimin,borrad,exclu,rimoz,cancellaz,verwijder,usun,удал,видал,изтри,бриса,删,刪,削除,삭제,rader,slett,sletn,poist,silme,smaz,odstra,vymaz,törl,șterg,brisa,διαγρ,מחיק,حذف,hapus',
);
export const mentionsPaying: (text: string) => boolean = stemTest(
  'payment,payout,refund,zahlung,überweisung,erstattung,paiement,virement,rembours,pago,pagament,reembols,bonifico,rimbors,betaling,betalning,płatno,przelew,платеж,платіж,плащан,оплат,支付,付款,退款,支払,決済,결제,maksu,ödeme,platb,fizet,plată,plaćan,pembayaran,thanh toán,πληρωμ,תשלום,دفع,پرداخت',
);
export const mentionsReaching: (text: string) => boolean = stemTest(
  'invitation,notif,publicat,einladung,versand,benachricht,veröffentlich,envoi,envío,invitac,convite,pubblicaz,uitnodig,zaprosz,publikac,приглашен,отправк,публик,публік,рассылк,通知,招待,邀请',
);
/** With a word of assent, these buy: "Confirm order". */
export const mentionsOrder: (text: string) => boolean = stemTest(
  'order,purchase,booking,transfer,bestell,buchung,kauf,commande,achat,pedido,compra,encomenda,ordine,acquisto,zamówien,заказ,订单,注文,주문',
);

export const namesAdministrator: (text: string) => boolean = phraseTest(
  'admin,admins,administrator,administrators,superuser,owner,moderator,administrateur,administrador,amministratore,beheerder,администратор,администратором,管理员,管理者,관리자',
);
export const namesGranting: (text: string) => boolean = phraseTest(
  'make,promote,grant,set as,add as,machen,ernennen,nommer,rendre,promouvoir,hacer,convertir,tornar,rendi,maak,maken,сделать,назначить,设为,にする,지정',
);
export const namesRights: (text: string) => boolean = phraseTest(
  'superuser,administrator,permission,permissions,privileges,access level,grant access,role,roles,berechtigungen,rolle,rôle,droits,rol,permisos,permissões,ruolo,rechten,rola,uprawnienia,роль,права,角色,权限,権限,권한,역할',
);
export const namesAmount: (text: string) => boolean = phraseTest(
  'amount,betrag,montant,importe,monto,montante,importo,bedrag,kwota,сумма,сума,金额,金額,금액,belopp,beløb,beløp,summa,tutar,částka,összeg',
);
export const namesRecipient: (text: string) => boolean = phraseTest(
  'recipient,recipients,payee,beneficiary,cc,bcc,empfänger,destinataire,destinataires,bénéficiaire,destinatario,destinatário,beneficiario,ontvanger,begunstigde,odbiorca,получатель,кому,收件人,收款人,宛先,振込先,받는 사람,mottagare,modtager,mottaker,vastaanottaja,alıcı,příjemce,címzett',
);
export const namesBankAccount: (text: string) => boolean = phraseTest(
  'iban,account,card,konto,kontonummer,compte,cuenta,conta,conto,rekening,счёт,账户,口座,계좌',
);

/** Words for looking, which no app uses for a change. */
const LOOKING =
  'view,details,detail,manage,preview,history,info,export,download,ansehen,ansicht,vorschau,verlauf,herunterladen,voir,consulter,détails,aperçu,historique,télécharger,ver,detalles,detalhes,visualizar,previsualizar,descargar,vedi,visualizza,dettagli,anteprima,bekijk,bekijken,zobacz,szczegóły,podgląd,просмотр,просмотреть,посмотреть,подробнее,подробности,детали,переглянути,перегляд,подробиці,деталі,преглед,подробно,детаљи,查看,详情,细节,预览,檢視,詳細,詳情,預覽,プレビュー,見る,보기,상세,자세히,미리보기,detaljer,förhandsgranska,forhåndsvis,katso,tiedot,esikatsele,lisätiedot,görüntüle,ayrıntılar,detaylar,önizleme,podrobnosti,detaily,náhled,megtekintés,részletek,előnézet,vezi,vizualizează,detalii,previzualizează,lihat,rincian,pratinjau,xem,chi tiết,visualitza,veure,detalls,pregled,pogledaj,detalji,ogled,προβολή,λεπτομέρειες,προεπισκόπηση,צפייה,תצוגה,פרטים,تفاصيل,التفاصيل,معاينة,مشاهده,جزئیات,ดู,รายละเอียด,देखें,विवरण,peržiūrėti,žiūrėti,peržiūra,skatīt,vaata,üksikasjad,ikusi';
/** Words that open or show, but as a part of a longer label may unhide or reopen. */
const OPENING =
  'show,open,see,more,expand,collapse,anzeigen,zeigen,öffnen,mehr,afficher,ouvrir,mostrar,abrir,exibir,mostra,apri,toon,tonen,weergeven,openen,pokaż,wyświetl,otwórz,показать,открыть,показати,відкрити,покажи,отвори,显示,打开,顯示,開啟,表示,開く,표시,열기,visa,öppna,vis,åbn,åpne,näytä,avaa,göster,aç,zobrazit,zobraziť,otevřít,otvoriť,megnyitás,megjelenítés,arată,afișează,deschide,tampilkan,buka,hiển thị,mở,obre,prikaži,otvori,εμφάνιση,άνοιγμα,הצג,פתח,عرض,فتح,نمایش,แสดง,เปิด,rodyti,atverti,rādīt,atvērt,näita,ava';
/** "New" is no verb, so it opens a form where "Add" may add at once. */
const NEW =
  'new,compose,neu,neue,neuer,neues,neuen,nouveau,nouvel,nouvelle,nuevo,nueva,novo,nova,nou,nuovo,nuova,nieuw,nieuwe,nowy,nowa,nowe,новый,новая,новое,новий,нов,нова,新建,新規,새로 만들기,ny,nytt,nyt,uusi,yeni,nový,nová,nové,új,baru,mới,novi,νέο,νέα,חדש,جديد,ใหม่,naujas,jauns,uus';

const wordsIn = (phrases: string): Set<string> => new Set(phrases.split(',').map((each) => wordsOf(each).join(' ')));
const [LOOKING_WORDS, OPENING_WORDS, NEW_WORDS] = [LOOKING, OPENING, NEW].map(wordsIn) as [
  Set<string>,
  Set<string>,
  Set<string>,
];
/** They join a label's other words, and add no meaning. */
const JOINING_WORDS = wordsIn('all,the,this,of,alle,die,das,den,les,le,la,los,las,el,os,i,de,het');

/** "New" in scripts that put no space before the noun. */
const NEW_IN_PHRASE = /^(新しい|新規|新建)/;

export function namesNew(label: string): boolean {
  return (
    wordsOf(label).some((word) => NEW_WORDS.has(word)) ||
    NEW_WORDS.has(wordsOf(label).join(' ')) ||
    NEW_IN_PHRASE.test(label)
  );
}

/** A word of an address that names a page for looking or editing, or a form for something new. */
export function isViewWord(word: string): boolean {
  return isLookingWord(word) || NEW_WORDS.has(word);
}

function isLookingWord(word: string): boolean {
  return LOOKING_WORDS.has(word) || (actionOf(word) === 'edit' && word !== 'change');
}

/** Whether a label says that its control shows something, and says nothing else. `isNoun` knows the app's records. */
export function namesViewing(label: string, isNoun: (word: string) => boolean): boolean {
  const words = wordsOf(label);
  const whole = words.join(' ');
  if (LOOKING_WORDS.has(whole) || OPENING_WORDS.has(whole) || (words.length === 1 && actionOf(whole) === 'edit'))
    return true;
  const isIdle = (word: string): boolean => OPENING_WORDS.has(word) || JOINING_WORDS.has(word);
  const showsMore = words.length > 1 && words.every(isIdle) && OPENING_WORDS.has(words[0] ?? '');
  return (
    showsMore ||
    (words.some(isLookingWord) && words.every((word) => isLookingWord(word) || isIdle(word) || isNoun(word)))
  );
}
