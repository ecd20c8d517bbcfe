# How the symbols beside a number are said. A pair is the singular and the plural.
# In any other language that num2words has, only plain numbers are spelt.

en:
  thousands: ","
  point: point
  ordinal: st|nd|rd|th
  clock: {hours: ["", ""], sharp: o'clock, zero: oh}
  symbols: {$: [dollar, dollars], €: [euro, euros], £: [pound, pounds], ¥: [yen, yen],
            ¢: [cent, cents], "%": [percent, percent], °: [degree, degrees], +: [plus, plus],
            "#": [number, number]}
fr:
  point: virgule
  ordinal: er|re|ère|e|ème|eme
  feminine: {un: une, premier: première}
  clock: {hours: [heure, heures]}
  symbols: {$: [dollar, dollars], €: [euro, euros], £: [livre, livres], ¥: [yen, yens],
            "%": [pour cent, pour cent], °: [degré, degrés], +: [plus, plus]}
de:
  point: Komma
  clock: {hours: [Uhr, Uhr]}
  symbols: {$: [Dollar, Dollar], €: [Euro, Euro], £: [Pfund, Pfund], "%": [Prozent, Prozent],
            °: [Grad, Grad]}
es:
  point: coma
  ordinal: º
  symbols: {$: [dólar, dólares], €: [euro, euros], "%": [por ciento, por ciento],
            °: [grado, grados]}
it:
  point: virgola
  ordinal: º
  symbols: {$: [dollaro, dollari], €: [euro, euro], "%": [per cento, per cento], °: [grado, gradi]}
nl:
  point: komma
  ordinal: e|ste|de
  clock: {hours: [uur, uur]}
  symbols: {$: [dollar, dollar], €: [euro, euro], "%": [procent, procent], °: [graad, graden]}
pt:
  point: vírgula
  ordinal: º
  symbols: {$: [dólar, dólares], €: [euro, euros], "%": [por cento, por cento], °: [grau, graus]}
