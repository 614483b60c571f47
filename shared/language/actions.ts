import { phraseFinder, phraseTest } from './words.ts';

/** What a label says that its control does, in English, German, French, Spanish, Portuguese, Italian, Dutch, Polish, Russian, Chinese, Japanese and Korean, and the commonest actions in some twenty-five more. */
const ACTION_WORDS = {
  logout:
    'log out,logout,log off,logoff,sign out,signout,sign off,abmelden,ausloggen,déconnexion,déconnecter,cerrar sesión,salir,sair,terminar sessão,esci,disconnetti,uitloggen,afmelden,wyloguj,выйти,выход,退出,注销,登出,ログアウト,로그아웃,logga ut,logg ut,log ud,kirjaudu ulos,çıkış,oturumu kapat,odhlásit,odhlásiť,kijelentkezés,deconectare,αποσύνδεση,вийти,התנתק,התנתקות,تسجيل الخروج,keluar,đăng xuất,tanca la sessió,odjava,afmeld,se déconnecter,desconectar,encerrar sessão,terminar sesión,wyloguj się,odjavi,odjavi se,одјава,изход,atsijungti,iziet,izrakstīties,logi välja,خروج,ออกจากระบบ,लॉग आउट,log keluar,saioa itxi,pechar sesión,surt,logg av,ieșire,sulje istunto',
  login:
    'log in,login,log on,sign in,signin,anmelden,einloggen,connexion,se connecter,iniciar sesión,acceder,entrar,accedi,inloggen,zaloguj,войти,вход,登录,ログイン,로그인',
  pay: 'pay,buy,purchase,checkout,check out,place order,order now,donate,refund,charge,withdraw,bezahlen,kaufen,bestellen,payer,acheter,commander,pagar,comprar,paga,acquista,betalen,kopen,zapłać,kup,оплатить,купить,支付,购买,支払,購入,결제,settle,capture payment,überweisen,zahlen,erstatten,bestellung aufgeben,rembourser,virer,reembolsar,transferir,pagare,ordina,rimborsa,afrekenen,overmaken,zamów,przelej,заказать,перевести,付款,转账,轉帳,退款,下单,結帳,送金,振込,振り込,決済,注文する,注文を確定,返金,송금,구매,환불,betala,köp,betal,kjøp,køb,maksa,osta,öde,satın al,zaplatit,koupit,zaplatiť,fizetés,plătește,сплатити,оплатити,bayar,beli,thanh toán,πληρωμή,שלם,ادفع,پرداخت,ชำระเงิน',
  send: 'send,resend,invite,broadcast,forward,senden,absenden,versenden,verschicken,einladen,envoyer,inviter,enviar,invitar,convidar,invia,verzenden,versturen,wyślij,отправить,发送,送信,보내기,skicka,lähetä,gönder,odeslat,küldés,trimite,надіслати,kirim,gửi,weiterleiten,renvoyer,reenviar,envia,inviare,verzend,verstuur,stuur,uitnodigen,zaproś,пригласить,傳送,發送,寄出,邀请,送る,招待,전송,발송,초대,sende,poslat,pošli,odoslať,pošlji,pošalji,пошаљи,изпрати,изпращане,відправити,αποστολή,שלח,שליחה,إرسال,أرسل,ارسال,ส่ง,भेजें,siųsti,sūtīt,nosūtīt,saada,küld,elküld,hantar,bidali',
  publish:
    'publish,unpublish,deploy,go live,merge,make public,veröffentlichen,publier,déployer,publicar,desplegar,pubblica,publiceren,opublikuj,опубликовать,发布,部署,公開,게시,freigeben,fusionner,publica,pubblicare,publiceer,publikuj,發佈,發布,发表,投稿する,발행,공개,publicera,publiser,udgiv,julkaise,yayımla,yayınla,publikovat,publikovať,zveřejnit,közzététel,опублікувати,публикуване,terbitkan,đăng,δημοσίευση,פרסם,פרסום,نشر,انتشار,เผยแพร่,objavi,објави,paskelbti,publicēt,avalda,argitaratu',
  run: 'run,rerun,execute,trigger,install,uninstall,restart,reboot,shut down,shutdown,interrupt,terminate,kill,ausführen,neustart,herunterfahren,exécuter,redémarrer,ejecutar,reiniciar,executar,esegui,riavvia,uitvoeren,uruchom,запустить,выполнить,运行,执行,実行,실행',
  wipe: 'purge,wipe,erase,empty trash,reset,revoke,regenerate,transfer,deactivate,ban,suspend,leeren,zurücksetzen,vider,réinitialiser,vaciar,restablecer,svuota,сбросить,清空,重置',
  delete:
    'delete,remove,destroy,trash,löschen,entfernen,supprimer,retirer,eliminar,borrar,quitar,excluir,apagar,remover,elimina,rimuovi,verwijder,verwijderen,usuń,удалить,删除,移除,削除,삭제,ta bort,radera,slett,slet,fjern,poista,sil,smazat,odstranit,törlés,șterge,διαγραφή,видалити,מחק,حذف,hapus,xóa,esborra,obriši,papierkorb,corbeille,papelera,lixeira,cestino,cestina,cancella,prullenbak,suprimir,suprimeix,ezabatu,刪除,ゴミ箱,제거,vymazať,zmazať,odstrániť,odebrat,izbriši,ukloni,обриши,изтрий,изтриване,вилучити,eltávolítás,kaldır,ištrinti,trinti,šalinti,dzēst,kustuta,eemalda,מחיקה,ลบ,हटाएं,padam,xoá',
  clear: 'clear,effacer,limpiar,limpar,pulisci,wissen,wyczyść,очистить,清除,クリア',
  rename:
    'rename,umbenennen,renommer,renombrar,cambiar nombre,renomear,rinomina,hernoemen,zmień nazwę,переименовать,重命名,名前を変更,이름 바꾸기',
  edit: 'edit,change,modify,pencil,bearbeiten,ändern,modifier,éditer,editar,modificar,alterar,modifica,bewerk,bewerken,wijzigen,edytuj,изменить,редактировать,编辑,修改,編集,수정,편집,redigera,rediger,muokkaa,düzenle,upravit,szerkesztés,редагувати,ubah,sửa,編輯,uredi,уреди,редактиране,upraviť,editează,edita,redigér,επεξεργασία,עריכה,ערוך,تحرير,ویرایش,แก้ไข,संपादित करें,redaguoti,rediģēt,labot,muuda,sunting,chỉnh sửa,editatu',
  create:
    'new,create,add,compose,plus,neu,neue,neuer,neues,neuen,erstellen,anlegen,hinzufügen,nouveau,nouvel,nouvelle,créer,ajouter,nuevo,nueva,crear,añadir,agregar,novo,nova,criar,adicionar,nuovo,nuova,crea,aggiungi,nieuw,nieuwe,toevoegen,aanmaken,nowy,nowa,nowe,dodaj,utwórz,создать,добавить,новый,новая,新建,添加,创建,新增,新規,追加,作成,추가,만들기,ny,nytt,skapa,lägg till,legg til,opprett,tilføj,opret,uusi,lisää,yeni,ekle,nový,nová,přidat,új,adaugă,додати,створити,tambah,thêm,afegeix,engadir,gehitu,建立,생성,pridať,vytvořit,vytvoriť,hozzáadás,létrehozás,creează,oluştur,luo,dodati,додај,добавяне,добави,създаване,προσθήκη,δημιουργία,הוסף,הוספה,إضافة,أضف,افزودن,เพิ่ม,जोड़ें,pridėti,pievienot,lisa,tambahkan,buat,tạo',
  save: 'save,submit,apply,update,confirm,ok,okay,yes,done,finish,store,speichern,sichern,übernehmen,bestätigen,aktualisieren,ja,fertig,enregistrer,valider,confirmer,appliquer,oui,guardar,grabar,confirmar,aceptar,aplicar,actualizar,sí,salvar,sim,salva,conferma,opslaan,bevestigen,zapisz,potwierdź,сохранить,подтвердить,да,保存,确定,确认,提交,登録,更新,저장,확인,spara,lagre,tallenna,kaydet,uložit,mentés,salvează,зберегти,simpan,lưu,sauvegarder,mettre à jour,atualizar,aggiorna,bijwerken,bewaar,bewaren,aktualizuj,обновить,儲存,업데이트,uppdatera,oppdater,gem,opdater,päivitä,güncelle,uložiť,frissítés,actualizează,оновити,perbarui,cập nhật,desa,desar,gardar,gorde,shrani,spremi,sačuvaj,сачувај,запазване,запази,запис,αποθήκευση,שמור,שמירה,حفظ,احفظ,ذخیره,บันทึก,सहेजें,išsaugoti,saglabāt,salvesta',
  cancel:
    'cancel,discard,dismiss,back,never mind,abbrechen,verwerfen,zurück,nein,annuler,retour,cancelar,volver,voltar,annulla,annuleren,anuluj,отмена,отменить,取消,キャンセル,취소',
  close: 'close,schließen,fermer,cerrar,fechar,chiudi,sluiten,zamknij,закрыть,关闭,閉じる,닫기',
  search:
    'search,find,query,lookup,suche,suchen,suchbegriff,suchbegriffe,suchfeld,suchtext,zoekterm,durchsuchen,recherche,rechercher,chercher,buscar,búsqueda,pesquisar,procurar,cerca,ricerca,zoek,zoeken,szukaj,поиск,найти,搜索,查找,検索,검색,sök,søk,søg,hae,haku,ara,hledat,keresés,caută,пошук,cari,tìm kiếm,搜尋,cercar,procura,wyszukaj,искать,шукати,търсене,претрага,pretraži,traži,išči,hľadať,vyhledat,etsi,arama,αναζήτηση,חיפוש,חפש,بحث,ابحث,جستجو,ค้นหา,खोजें,ieškoti,paieška,meklēt,otsi,bilatu,pencarian',
  filter: 'filter,filters,filtern,filtrer,filtre,filtrar,filtro,filtra,filtruj,фильтр,筛选,絞り込,필터',
  next: 'next,continue,older,weiter,nächste,suivant,suivante,continuer,siguiente,continuar,próximo,próxima,seguinte,avanti,successivo,volgende,dalej,następna,далее,следующая,下一,次へ,다음',
} as const;

export type Action = keyof typeof ACTION_WORDS;

const FINDERS = Object.entries(ACTION_WORDS).map(([action, words]) => [action as Action, phraseFinder(words)] as const);

/** Names of things that start with a word which is also a grave verb. */
const COMPOUND_NOUN =
  /\b((publish|unpublish|send|pay|run|deploy|purchase|merge|install|transfer|refund|charge|checkout|trigger) (dates?|time|history)|(merge|purchase|transfer|refund) requests|(purchase|transfer) orders|purchase (invoices|receipts)|(run|deploy) (logs?|details|keys|tokens|id|type)|pay (slips|runs|periods?)|(?<=(menu|actions|dropdown) )trigger)\b|送信者|发送者/gi;

/** A label without such names as "Publish date" and "Merge requests", which say nothing of what its control does. */
export function withoutCompounds(label: string): string {
  return label.replaceAll('_', ' ').replace(COMPOUND_NOUN, '');
}

/** Every action that a label names, in the order it names them. */
export function actionsIn(label: string): Action[] {
  const verbs = withoutCompounds(label);
  const found = FINDERS.map(([action, find]) => ({ action, at: find(verbs) })).filter(({ at }) => at >= 0);
  return found.sort((first, second) => first.at - second.at).map(({ action }) => action);
}

/** Far quicker than `actionOf`, where only one action matters. */
export function namesAction(label: string, action: Action): boolean {
  return FINDERS.some(([known, find]) => known === action && find(label) >= 0);
}

export function actionOf(label: string): Action | undefined {
  return actionsIn(label)[0];
}

/** Words that widen an action from one record to many. */
export const namesMany: (label: string) => boolean = phraseTest(
  'all,everything,selected,completed,alle,alles,tout,tous,toutes,todas,tudo,tutti,tutto,wszystkie,wszystko,все,всё,全部,所有,すべて,모두,alla,kaikki,tümü,tümünü,vše,összes,всі,semua',
);

export const namesFailure: (text: string) => boolean = phraseTest(
  "error,errors,failed,failure,invalid,required,cannot,can't,could not,couldn't,unable,denied,forbidden,not allowed,already exists,already taken,must,too long,too short,went wrong,fehler,fehlgeschlagen,ungültig,erforderlich,erreur,échec,invalide,obligatoire,inválido,obligatorio,erro,errore,fout,błąd,ошибка,错误,失败,エラー,失敗,오류",
);

export const namesSuccess: (text: string) => boolean = phraseTest(
  'success,successful,successfully,saved,created,added,updated,deleted,removed,sent,thank you,thanks,erfolgreich,gespeichert,succès,enregistré,éxito,guardado,correctamente,sucesso,successo,salvato,opgeslagen,успешно,成功,しました',
);
