// What people head their columns with. Words are compared as `plainWord` spells them.
import { Memo } from '../units/memo.ts';
import { fieldName } from './field-name.ts';

/** The search for a sheet's header asks about each cell many times. */
const spellings = new Memo<string>(100_000);

function plainWord(header: string): string {
  return spellings.get(header, () =>
    fieldName(header.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, '_'))
      .normalize('NFD')
      .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
      .normalize('NFC'),
  );
}

function words(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/).map(plainWord));
}

/** A column's own word for a name or title, best first. */
const NAMES = [
  ...words(`
    card_name cardname name_of_card card_title cardtitle item_name unit_name character_name hero_name monster_name
    spell_name tile_name token_name display_name kartenname kartentitel nom_de_la_carte nom_carte nombre_de_la_carta
    nombre_de_carta nombre_carta nome_carta nome_da_carta nome_della_carta kaartnaam nazwa_karty название_карты
    nom nombre nome naam nazwa namn navn nimi název név nume isim название имя назва наименование όνομα 名前 名称 이름
    titel titre título titolo tytuł tittel bezeichnung заголовок card karte carte carta kaart karta kort карта`),
];

/** What else may head a list of one column. Most other headers are just as likely to be an entry of it. */
const LISTS = words(`
  name names title titles id word words term terms phrase phrases prompt prompts question questions answer answers text
  card_text cards item items clue clues topic topics wort wörter begriff begriffe frage fragen mot mots texte palabra
  palabras pregunta texto parola parole domanda testo palavra woord woorden vraag tekst słowo słowa hasło pytanie ord
  слово слова вопрос текст`);

const COPIES = words(`
  copies qty quantity count @count quantities qnty q_ty q_tà q_té qtd qtde qté qta qtà duplication duplications duplicates dupes
  cardcount how_many anzahl anz menge stück stückzahl stk exemplare kopien kartenanzahl quantité exemplaires cantidad
  cant copias ejemplares quantità copie quantidade aantal exemplaren kopieën ilość liczba_sztuk sztuk szt kopie antal
  antall kopior kopier määrä lukumäärä kpl počet množství darab darabszám mennyiség cantitate količina adet количество
  кол_во колво копии копий кількість ποσότητα 枚数 数量 수량`);

/** What stands beside a word for copies in a phrase: `No. of copies`, `Anzahl im Deck`, `Nombre d'exemplaires`. */
const FILLERS = words(`
  of in per the to total needed im pro der de d du en el dans le di nel nella da no van het w i v в talii колоде`);
const COUNTED = words(`
  card cards deck box set game print prints printed pieces karten spiel cartes paquet jeu cartas mazo carte mazzo baralho
  kaarten kart kort карт`);
/** `Number` alone is more often a card's own; `Number in deck` and `Number of cards` are its copies. */
const NUMBERS = words('number num no nº nr nb n amount amt nombre número numero zahl liczba число');
const COUNT_PHRASE = /^(?:(?:\p{L}+_)?(?:in|im|per|of|de|di|en|dans|w|в)_|\p{L}+_(?:cards|to_print)$|число_карт$)/u;

const MAYBE_COPIES = words(`
  amount amt number num no nr nb n x times cards pieces pcs units total frequency freq multiplier multiple multiples copy
  print prints to_print instances occurrences repeat repeats repetitions stock supply häufigkeit fréquence frecuencia
  unidades liczba broj`);

const REMARKS = words(`
  note notes comment comments remark remarks memo todo to_do todos fixme feedback changelog internal private notiz notizen
  anmerkung anmerkungen bemerkung bemerkungen kommentar kommentare remarque remarques commentaire commentaires notas
  comentario comentarios observaciones commenti opmerking opmerkingen notities uwagi notatki komentarz anteckningar
  заметки примечание примечания комментарий комментарии`);
const REMARK_PHRASE =
  /^(?:design(?:ers?|er_s)?|dev(?:eloper)?|playtest(?:ing|er)?|internal|private|my|art(?:ist)?|balanc(?:e|ing)|editor)_(?:notes?|comments?|remarks?|feedback)$/;

const PICTURES = words(`
  art artwork image images img picture pictures pic photo illustration portrait graphic bild grafik imagen immagine imagem
  foto afbeelding obraz obrazek ilustración картинка изображение`);

const KINDS = words(`
  type card_type kind category class suit faction group deck set rarity typ kategorie catégorie tipo categoría soort тип`);

const OTHERS = words(`
  description effect ability rules flavor flavour cost price value points vp power attack defense defence health hp level
  character quote role team action event location number strength speed range damage hint bonus reward
  rank color colour icon tags roll result front back aliases provenance beschreibung effekt kosten preis wert punkte farbe
  effet coût prix valeur couleur descripción efecto coste costo precio valor puntos descrizione effetto punti descrição
  efeito custo omschrijving beschrijving opis efekt koszt beskrivning kostnad описание эффект цена стоимость`);

/** Where a header stands among those that mean a row's name: 0 is the surest, and -1 is not one. */
export function nameRank(header: string): number {
  return NAMES.indexOf(plainWord(header));
}

export function isListHeader(header: string): boolean {
  return LISTS.has(plainWord(header)) || nameRank(header) >= 0;
}

/** Whether a header says that its column holds the number of copies. */
export function isCopiesHeader(header: string): boolean {
  const word = plainWord(header);
  if (COPIES.has(word)) return true;
  const parts = word.split('_').filter((part) => !FILLERS.has(part) || NUMBERS.has(part));
  if (!parts.every((part) => COPIES.has(part) || NUMBERS.has(part) || COUNTED.has(part))) return false;
  if (parts.some((part) => COPIES.has(part))) return true;
  return parts.some((part) => COUNTED.has(part)) && (header.startsWith('#') || COUNT_PHRASE.test(word));
}

/** Whether a header might mean the number of copies, though it may well mean something else. */
export function mayBeCopiesHeader(header: string): boolean {
  const word = plainWord(header);
  if (MAYBE_COPIES.has(word) || /^(?:qua?n?t|cop[iy])\p{L}{0,5}$|^quanit/u.test(word)) return true;
  // `Qty (2 players)` and `Copies base`, but not `Player count`.
  return word.split('_').some((part, index) => COPIES.has(part) && (index === 0 || part !== 'count'));
}

export function isRemarksHeader(header: string): boolean {
  return REMARKS.has(plainWord(header)) || REMARK_PHRASE.test(plainWord(header));
}

export function isPictureHeader(header: string): boolean {
  return plainWord(header)
    .split('_')
    .some((part) => PICTURES.has(part));
}

export function isKindHeader(header: string): boolean {
  return KINDS.has(plainWord(header));
}

const LONGEST_HEADER = 40;

/** Whether a cell holds a word that often heads a column. */
export function isHeaderWord(text: string): boolean {
  if (text.length > LONGEST_HEADER) return false;
  const word = plainWord(text);
  const isListed = [REMARKS, PICTURES, KINDS, OTHERS].some((list) => list.has(word));
  return isListed || text === '#' || isListHeader(text) || isCopiesHeader(text);
}
