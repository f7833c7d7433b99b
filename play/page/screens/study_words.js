// The phrases of a study's pages, in English and German.
import { phrases } from "../core/language.js";

export const say = phrases({
  "your id": ["Your participant id", "Deine Teilnahmekennung"],
  "no id": ["Your link holds no id. Please enter the one that you were given.", "Dein Link enthält keine Kennung. Bitte gib die ein, die du bekommen hast."],
  bad_id: ["“{id}” is not a participant id. An id has 1 to 64 letters, digits, dots, dashes or underscores, and begins with a letter or digit.", "„{id}“ ist keine Teilnahmekennung. Eine Kennung hat 1 bis 64 Buchstaben, Ziffern, Punkte, Binde- oder Unterstriche und beginnt mit einem Buchstaben oder einer Ziffer."],
  wrong_id: ["“{id}” is not an id of this study. Please copy yours exactly as you were given it.", "„{id}“ ist keine Kennung dieser Studie. Bitte übernimm deine genau so, wie du sie bekommen hast."],
  enrolled: ["The id {id} is already taking part. Please go on in the browser in which you began. If that is gone, ask the researchers for a link that lets you back in; your games are kept.", "Die Kennung {id} nimmt schon teil. Bitte mach in dem Browser weiter, in dem du begonnen hast. Wenn es ihn nicht mehr gibt, bitte die Studienleitung um einen Link zurück; deine Spiele bleiben erhalten."],
  "other id": ["If this is not your id, enter yours.", "Wenn das nicht deine Kennung ist, gib deine ein."],
  closed: ["This study has all the participants it needs. Thank you for your interest; nothing about you has been stored.", "Diese Studie hat schon genug Teilnehmende. Danke für dein Interesse; über dich wurde nichts gespeichert."],
  "began before": ["If you have already begun, enter your id.", "Wenn du schon begonnen hast, gib deine Kennung ein."],
  bad_return: ["This link is used up or incomplete. Please ask the researchers for a new one.", "Dieser Link ist verbraucht oder unvollständig. Bitte die Studienleitung um einen neuen."],
  "return link": ["This link lets you go on with the study in this browser.", "Mit diesem Link kannst du die Studie in diesem Browser fortsetzen."],
  "is it you": ["Someone has begun this study in this browser. Was that you?", "In diesem Browser hat jemand diese Studie begonnen. Warst du das?"],
  "it is me": ["Yes, go on", "Ja, weiter"],
  "someone else": ["No, I am someone else", "Nein, ich bin jemand anderes"],
  agree: ["I have read this and agree to take part.", "Ich habe das gelesen und möchte teilnehmen."],
  begin: ["Begin", "Beginnen"],
  decline: ["I do not agree", "Ich stimme nicht zu"],
  declined: ["You are not taking part, and nothing about you has been stored. You can close this page.", "Du nimmst nicht teil, und über dich wurde nichts gespeichert. Du kannst diese Seite schließen."],
  reconsider: ["Read it again", "Noch einmal lesen"],
  reworded: ["The text has changed since you opened this page. Please read it again.", "Der Text hat sich geändert, seit du diese Seite geöffnet hast. Bitte lies ihn noch einmal."],
  leave: ["Return to where you came from", "Zurück zur Vermittlung"],

  continue: ["Continue", "Weiter"],
  practice: ["Practice game", "Übungsspiel"],
  "practice first": ["First comes a practice game, which does not count.", "Zuerst kommt ein Übungsspiel, das nicht zählt."],
  "game of": ["Game {number} of {games}", "Spiel {number} von {games}"],
  counts: ["This game counts. Take your time; you can reload the page without losing anything.", "Dieses Spiel zählt. Lass dir Zeit; du kannst die Seite neu laden, ohne etwas zu verlieren."],
  "your id is": ["Your participant id is {id}. Quote it if you want your data deleted.", "Deine Teilnahmekennung ist {id}. Nenne sie, wenn deine Daten gelöscht werden sollen."],

  questionnaire: ["A few questions", "Ein paar Fragen"],
  optional: ["(optional)", "(freiwillig)"],
  blank: ["Please write an answer.", "Bitte schreib eine Antwort."],
  send: ["Send", "Absenden"],
  answered: ["You have already sent your answers from another tab or window. Those were saved; the ones on this page were not.", "Du hast deine Antworten schon aus einem anderen Tab oder Fenster abgeschickt. Jene wurden gespeichert, die auf dieser Seite nicht."],

  thanks: ["Thank you!", "Vielen Dank!"],
  code: ["Your completion code", "Dein Abschlusscode"],
  "hand in": ["Return and hand in", "Zurück und abschließen"],
  "shared computer": ["On a shared computer, note your code and then sign out.", "Notiere an einem geteilten Rechner deinen Code und melde dich dann ab."],
  "sign out": ["Sign out", "Abmelden"],
});
