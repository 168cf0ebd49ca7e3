<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
    <extra-provenance>Model-translated, with the terms in translations/glossary.md. No native speaker has reviewed it.</extra-provenance>
<context>
    <name>AccessWording</name>
    <message>
        <source>%1 (ideal: %2)</source>
        <translation>%1 (ideal: %2)</translation>
    </message>
    <message numerus="yes">
        <source>%n sector(s)</source>
        <translation>
            <numerusform>%n Sektor</numerusform>
            <numerusform>%n Sektoren</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n wavefront(s)</source>
        <translation>
            <numerusform>%n Wavefront</numerusform>
            <numerusform>%n Wavefronts</numerusform>
        </translation>
    </message>
    <message>
        <source>All lanes want the same address.</source>
        <translation>Alle Lanes wollen dieselbe Adresse.</translation>
    </message>
    <message>
        <source>Lane %1 takes no part.</source>
        <translation>Lane %1 nimmt nicht teil.</translation>
    </message>
    <message>
        <source>Lane %1: bytes %2 to %3 of %4, in sector %5.</source>
        <translation>Lane %1: Bytes %2 bis %3 von %4, in Sektor %5.</translation>
    </message>
    <message>
        <source>Lane %1: bytes %2 to %3 of the block&apos;s shared memory, starting in bank %4.</source>
        <translation>Lane %1: Bytes %2 bis %3 im Shared Memory des Blocks, ab Bank %4.</translation>
    </message>
    <message>
        <source>Line %1: atomic on %2, %3</source>
        <translation>Zeile %1: Atomic auf %2, %3</translation>
    </message>
    <message>
        <source>Line %1: load from %2, %3</source>
        <translation>Zeile %1: Load aus %2, %3</translation>
    </message>
    <message>
        <source>Line %1: store to %2, %3</source>
        <translation>Zeile %1: Store in %2, %3</translation>
    </message>
    <message>
        <source>Neighbouring lanes are %1 bytes apart.</source>
        <translation>Benachbarte Lanes liegen %1 Bytes auseinander.</translation>
    </message>
    <message>
        <source>Neighbouring lanes are side by side.</source>
        <translation>Benachbarte Lanes liegen direkt nebeneinander.</translation>
    </message>
    <message>
        <source>Seen by the emulator: warp %1 of block %2 in %3, the worst of %4 requests. Their mean is %5, and its ideal %6.</source>
        <translation>Vom Emulator beobachtet: Warp %1 von Block %2 in %3, die schlechteste von %4 Anfragen. Ihr Mittel ist %5, dessen Ideal %6.</translation>
    </message>
    <message>
        <source>The lanes are side by side, but do not start at a sector&apos;s edge.</source>
        <translation>Die Lanes liegen nebeneinander, beginnen aber nicht an einer Sektorgrenze.</translation>
    </message>
    <message>
        <source>This request moves %1 of 32 bytes, the ideal: it is coalesced.</source>
        <translation>Diese Anfrage bewegt %1 zu 32 Bytes, das Ideal: Das Coalescing gelingt.</translation>
    </message>
    <message>
        <source>This request moves %1, and the ideal is %2: it uses %3 of their %4 bytes.</source>
        <translation>Diese Anfrage bewegt %1, ideal wären %2: Sie nutzt %3 der %4 Bytes.</translation>
    </message>
    <message>
        <source>This request takes %1, and the ideal is %2: a bank serves one word at a time.</source>
        <translation>Diese Anfrage braucht %1, ideal wären %2: Eine Bank liefert nur ein Wort auf einmal.</translation>
    </message>
    <message>
        <source>This request takes %1, and the ideal is %2: atomics on one bank take turns, even at one word.</source>
        <translation>Diese Anfrage braucht %1, ideal wären %2: Atomics auf einer Bank laufen nacheinander, selbst bei demselben Wort.</translation>
    </message>
    <message>
        <source>This request takes %1, the ideal: no bank has a conflict.</source>
        <translation>Diese Anfrage braucht %1, das Ideal: Keine Bank hat einen Konflikt.</translation>
    </message>
</context>
<context>
    <name>CandidateModel</name>
    <message>
        <source>#</source>
        <translation>#</translation>
    </message>
    <message>
        <source>Baseline: %1</source>
        <translation>Basis: %1</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>The best so far. A tie goes to the earlier candidate.</source>
        <translation>Der bisher beste. Bei Gleichstand gewinnt der frühere Kandidat.</translation>
    </message>
</context>
<context>
    <name>CauseWording</name>
    <message>
        <source>A barrier between two threads&apos; accesses</source>
        <translation>Eine Barriere zwischen den Zugriffen zweier Threads</translation>
    </message>
    <message>
        <source>A barrier moved out of a branch</source>
        <translation>Eine Barriere außerhalb der Verzweigung</translation>
    </message>
    <message>
        <source>A first value for a shared element</source>
        <translation>Einen Anfangswert für ein Shared-Element</translation>
    </message>
    <message>
        <source>A guard on an index</source>
        <translation>Eine Bereichsprüfung für einen Index</translation>
    </message>
    <message>
        <source>Bank conflicts in shared memory</source>
        <translation>Bankkonflikte im Shared Memory</translation>
    </message>
    <message>
        <source>Divergent warps</source>
        <translation>Divergente Warps</translation>
    </message>
    <message>
        <source>Kernels passing data through memory</source>
        <translation>Kernel reichen Daten über den Speicher weiter</translation>
    </message>
    <message>
        <source>Low occupancy</source>
        <translation>Geringe Occupancy</translation>
    </message>
    <message>
        <source>None of the counters that this device gave shows a large loss.</source>
        <translation>Keiner der Zähler dieses Geräts zeigt einen großen Verlust.</translation>
    </message>
    <message>
        <source>None of these stands out</source>
        <translation>Nichts davon sticht hervor</translation>
    </message>
    <message>
        <source>That mends a barrier that only some threads reach. The verdict then names threads that wait for others.</source>
        <translation>Das behebt eine Barriere, die nur manche Threads erreichen. Das Urteil nennt dann Threads, die auf andere warten.</translation>
    </message>
    <message>
        <source>That mends a race. The verdict then names two threads that touch one place in no fixed order, and at least one of them writes.</source>
        <translation>Das behebt eine Race Condition. Das Urteil nennt dann zwei Threads, die eine Stelle ohne feste Reihenfolge berühren, wobei mindestens einer schreibt.</translation>
    </message>
    <message>
        <source>That mends a read of shared memory that nothing has written. The verdict then names a reader and no writer.</source>
        <translation>Das behebt das Lesen von Shared Memory, das niemand beschrieben hat. Das Urteil nennt dann einen Leser und keinen Schreiber.</translation>
    </message>
    <message>
        <source>That mends an access outside a buffer. The verdict then speaks of an address past its bounds.</source>
        <translation>Das behebt einen Zugriff außerhalb eines Puffers. Das Urteil spricht dann von einer Adresse jenseits seiner Grenzen.</translation>
    </message>
    <message>
        <source>That shows as Barrier stalls for an eighth of the time or more. Here they take %1 %.</source>
        <translation>Das zeigt sich als Barrier-Stalls für mindestens ein Achtel der Zeit. Hier sind es %1 %.</translation>
    </message>
    <message>
        <source>That shows as Long Scoreboard stalls for over a third of the time, with bandwidth to spare. Here they take %1 %.</source>
        <translation>Das zeigt sich als Long-Scoreboard-Stalls für über ein Drittel der Zeit bei freier Bandbreite. Hier sind es %1 %.</translation>
    </message>
    <message>
        <source>That shows as a DRAM throughput above three quarters of its peak. Here it is %1 %.</source>
        <translation>Das zeigt sich als DRAM-Durchsatz über drei Vierteln des Maximums. Hier sind es %1 %.</translation>
    </message>
    <message>
        <source>That shows as a compute throughput above two thirds of its peak, unless a busy L1 cache is what raises it. Here it is %1 %.</source>
        <translation>Das zeigt sich als Rechendurchsatz über zwei Dritteln des Maximums, sofern ihn nicht ein ausgelasteter L1-Cache hochtreibt. Hier sind es %1 %.</translation>
    </message>
    <message>
        <source>That shows as a theoretical occupancy of about 50 % or less. Here it is %1 %.</source>
        <translation>Das zeigt sich als theoretische Occupancy von etwa 50 % oder weniger. Hier sind es %1 %.</translation>
    </message>
    <message>
        <source>That shows as about 20 active threads an instruction or fewer, out of 32. Here there are %1.</source>
        <translation>Das zeigt sich als etwa 20 oder weniger aktive Threads je Instruktion, von 32. Hier sind es %1.</translation>
    </message>
    <message>
        <source>That shows as an L1 throughput near its peak while device memory is far from its own. Here L1 is at %1 %.</source>
        <translation>Das zeigt sich als L1-Durchsatz nahe am Maximum, während der Gerätespeicher weit von seinem entfernt ist. Hier liegt L1 bei %1 %.</translation>
    </message>
    <message>
        <source>That shows as conflicts making up a third or more of the shared wavefronts. Here they are %1 %, in the worse of loads and stores.</source>
        <translation>Das zeigt sich daran, dass Konflikte mindestens ein Drittel der Shared-Wavefronts ausmachen. Hier sind es %1 %, im schlechteren Fall von Loads und Stores.</translation>
    </message>
    <message>
        <source>That shows as loads of a dozen times the inputs&apos; size or more, which on a GPU keep the L1 cache busy. Here they come to %1 times that size.</source>
        <translation>Das zeigt sich als Loads im Umfang des Zwölffachen der Eingaben oder mehr, die auf einer GPU den L1-Cache auslasten. Hier ist es das %1-Fache.</translation>
    </message>
    <message>
        <source>That shows as many more sectors for each request than the 4 which 32 adjacent floats need (16 for float4). Here the worse of loads and stores takes %1.</source>
        <translation>Das zeigt sich als weit mehr Sektoren je Anfrage als die 4, die 32 benachbarte Floats brauchen (16 bei float4). Hier sind es im schlechteren Fall von Loads und Stores %1.</translation>
    </message>
    <message>
        <source>That shows as one atomic or reduction request for every few load requests. Here there are %1 for each load request.</source>
        <translation>Das zeigt sich als eine Atomic- oder Reduktionsanfrage auf wenige Load-Anfragen. Hier sind es %1 je Load-Anfrage.</translation>
    </message>
    <message>
        <source>That shows as several kernels, which store much more than the outputs. Here such stores come to %1 % of the inputs and outputs together.</source>
        <translation>Das zeigt sich als mehrere Kernel, die weit mehr als die Ausgaben speichern. Hier machen solche Stores %1 % der Ein- und Ausgaben zusammen aus.</translation>
    </message>
    <message>
        <source>That shows as well under one wave of blocks, which leaves part of the GPU with no work. Here the waves come to %1.</source>
        <translation>Das zeigt sich als deutlich weniger als eine Wave von Blöcken, sodass ein Teil der GPU nichts zu tun hat. Hier sind es %1 Waves.</translation>
    </message>
    <message>
        <source>The L1 cache&apos;s throughput</source>
        <translation>Der Durchsatz des L1-Caches</translation>
    </message>
    <message>
        <source>The arithmetic units</source>
        <translation>Die Recheneinheiten</translation>
    </message>
    <message>
        <source>The bandwidth of device memory</source>
        <translation>Die Bandbreite des Gerätespeichers</translation>
    </message>
    <message>
        <source>The counters do show a loss.</source>
        <translation>Die Zähler zeigen durchaus einen Verlust.</translation>
    </message>
    <message>
        <source>The same values loaded many times</source>
        <translation>Dieselben Werte werden oft geladen</translation>
    </message>
    <message>
        <source>Too few blocks to fill the GPU</source>
        <translation>Zu wenige Blöcke, um die GPU zu füllen</translation>
    </message>
    <message>
        <source>Too many global atomics</source>
        <translation>Zu viele globale Atomics</translation>
    </message>
    <message>
        <source>Uncoalesced global accesses</source>
        <translation>Globale Zugriffe ohne Coalescing</translation>
    </message>
    <message>
        <source>Waiting at barriers</source>
        <translation>Warten an Barrieren</translation>
    </message>
    <message>
        <source>Waiting for loads</source>
        <translation>Warten auf Loads</translation>
    </message>
    <message>
        <source>does not fit</source>
        <translation>passt nicht</translation>
    </message>
    <message>
        <source>fits</source>
        <translation>passt</translation>
    </message>
    <message>
        <source>shows, but something else shows more</source>
        <translation>zeigt sich, aber anderes stärker</translation>
    </message>
</context>
<context>
    <name>CheckWording</name>
    <message>
        <source>%1 is as fast as %2.</source>
        <translation>%1 ist so schnell wie %2.</translation>
    </message>
    <message>
        <source>%1 is correct.</source>
        <translation>%1 ist korrekt.</translation>
    </message>
    <message>
        <source>%1 is faster than %2.</source>
        <translation>%1 ist schneller als %2.</translation>
    </message>
    <message>
        <source>%1 is slower than %2.</source>
        <translation>%1 ist langsamer als %2.</translation>
    </message>
    <message>
        <source>%1 will fall</source>
        <translation>%1 wird sinken</translation>
    </message>
    <message>
        <source>%1 will rise</source>
        <translation>%1 wird steigen</translation>
    </message>
    <message>
        <source>Advice that made it faster: %1 of %2.</source>
        <translation>Empfehlungen, die beschleunigt haben: %1 von %2.</translation>
    </message>
    <message>
        <source>Advice with no prediction: %1 of %2.</source>
        <translation>Empfehlungen ohne Vorhersage: %1 von %2.</translation>
    </message>
    <message>
        <source>Corrections that mended the candidate: %1 of %2.</source>
        <translation>Korrekturen, die den Kandidaten repariert haben: %1 von %2.</translation>
    </message>
    <message>
        <source>Counted and estimated by %1.</source>
        <translation>Gezählt und geschätzt von %1.</translation>
    </message>
    <message>
        <source>Hidden until you name the bottleneck under You be the Judge.</source>
        <translation>Verborgen, bis Sie unter „Sie sind der Judge“ den Engpass nennen.</translation>
    </message>
    <message>
        <source>It was not accepted, so nothing tested it.</source>
        <translation>Sie wurde nicht angenommen und daher nicht getestet.</translation>
    </message>
    <message>
        <source>Its code, %1, did not pass.</source>
        <translation>Ihr Code, %1, hat nicht bestanden.</translation>
    </message>
    <message>
        <source>Measured on %1.</source>
        <translation>Gemessen auf %1.</translation>
    </message>
    <message>
        <source>Neither: %1 within the noise, %2 not counted, %3 untested.</source>
        <translation>Weder noch: %1 im Rauschen, %2 nicht gezählt, %3 ungetestet.</translation>
    </message>
    <message>
        <source>No one device has measured both candidates.</source>
        <translation>Kein Gerät hat beide Kandidaten gemessen.</translation>
    </message>
    <message>
        <source>No prediction has been shown right or wrong yet</source>
        <translation>Noch hat sich keine Vorhersage als richtig oder falsch erwiesen</translation>
    </message>
    <message>
        <source>Not counted</source>
        <translation>Nicht gezählt</translation>
    </message>
    <message>
        <source>Predictions right: %1 of %2 (%3 %)</source>
        <translation>Richtige Vorhersagen: %1 von %2 (%3 %)</translation>
    </message>
    <message>
        <source>Quoted figures that the profile does not hold: %1 of %2.</source>
        <translation>Zitierte Zahlen, die nicht im Profil stehen: %1 von %2.</translation>
    </message>
    <message>
        <source>The engineer had a hand in %1, so it is not scored.</source>
        <translation>Der Ingenieur hat an %1 mitgewirkt, daher zählt es nicht.</translation>
    </message>
    <message>
        <source>The first code failed, and this is its repair.</source>
        <translation>Der erste Code schlug fehl, und dies ist seine Reparatur.</translation>
    </message>
    <message>
        <source>The next evaluation will test it.</source>
        <translation>Die nächste Auswertung wird es zeigen.</translation>
    </message>
    <message>
        <source>The profile has no counter %1.</source>
        <translation>Das Profil hat keinen Zähler %1.</translation>
    </message>
    <message>
        <source>The score rests on the emulator&apos;s counts and estimates.</source>
        <translation>Die Wertung beruht auf Zählungen und Schätzungen des Emulators.</translation>
    </message>
    <message>
        <source>The search went on without it.</source>
        <translation>Die Suche ging ohne sie weiter.</translation>
    </message>
    <message>
        <source>Untested</source>
        <translation>Ungetestet</translation>
    </message>
    <message>
        <source>Within the noise</source>
        <translation>Im Rauschen</translation>
    </message>
    <message>
        <source>not counted</source>
        <translation>nicht gezählt</translation>
    </message>
    <message>
        <source>“%1” is in neither the profile nor the task.</source>
        <translation>„%1“ steht weder im Profil noch in der Aufgabe.</translation>
    </message>
    <message>
        <source>“%1” was quoted for %2, and the profile has %3.</source>
        <translation>„%1“ wurde für %2 zitiert, doch im Profil steht %3.</translation>
    </message>
    <message>
        <source>✓ Right</source>
        <translation>✓ Richtig</translation>
    </message>
    <message>
        <source>✗ Wrong</source>
        <translation>✗ Falsch</translation>
    </message>
</context>
<context>
    <name>Consent</name>
    <message>
        <source>A service that you have not used</source>
        <translation>Ein Dienst, den Sie noch nicht genutzt haben</translation>
    </message>
    <message>
        <source>No sandbox</source>
        <translation>Keine Sandbox</translation>
    </message>
    <message>
        <source>Run &amp;unconfined</source>
        <translation>&amp;Ohne Sandbox ausführen</translation>
    </message>
    <message>
        <source>This code comes from a model or from someone else, and there is no sandbox to run it in. Unconfined, it can read and change your files and use the network.

Why there is none, and the cure: %1

Your consent holds until you close this study.</source>
        <translation>Dieser Code stammt von einem Modell oder von jemand anderem, und es gibt keine Sandbox, in der er laufen könnte. Ohne sie kann er Ihre Dateien lesen und ändern und das Netzwerk benutzen.

Warum es keine gibt, und die Abhilfe: %1

Ihre Zustimmung gilt, bis Sie diese Studie schließen.</translation>
    </message>
    <message>
        <source>This study asks its models at:

%1

Whoever runs that service would get the prompts, with lessons and documents from your memory, and any key that you have set for it. Do you trust it? If not, cancel, and choose another model in Run settings.</source>
        <translation>Diese Studie fragt ihre Modelle unter:

%1

Wer diesen Dienst betreibt, erhielte die Prompts mit Erfahrungen und Dokumenten aus dem Gedächtnis sowie jeden Schlüssel, den Sie dafür gesetzt haben. Vertrauen Sie ihm? Falls nicht, brechen Sie ab und wählen Sie in den Laufeinstellungen ein anderes Modell.</translation>
    </message>
</context>
<context>
    <name>Core</name>
    <message>
        <source>%1 (%2): it checks and counts, and estimates times</source>
        <translation>%1 (%2): prüft, zählt und schätzt Zeiten</translation>
    </message>
    <message>
        <source>%1 (%2, %3 SMs, %4), driver for CUDA %5</source>
        <translation>%1 (%2, %3 SMs, %4), Treiber für CUDA %5</translation>
    </message>
    <message>
        <source>%1 of the %2 counters that the advice cited improved.</source>
        <translation>%1 der %2 in der Empfehlung genannten Zähler wurden besser.</translation>
    </message>
    <message>
        <source>%1 samples in its lines</source>
        <translation>%1 Stichproben in seinen Zeilen</translation>
    </message>
    <message>
        <source>%1 samples in its lines and %2 in code that has no line</source>
        <translation>%1 Stichproben in seinen Zeilen und %2 in Code ohne Zeile</translation>
    </message>
    <message>
        <source>%1% of the copy bandwidth</source>
        <translation>%1 % der Kopierbandbreite</translation>
    </message>
    <message>
        <source>%1% of the kernels&apos; time is in its own kernels.</source>
        <translation>%1 % der Kernelzeit entfallen auf seine eigenen Kernel.</translation>
    </message>
    <message>
        <source>%1% of the peak bandwidth</source>
        <translation>%1 % der Spitzenbandbreite</translation>
    </message>
    <message>
        <source>%1, and %2 more at once</source>
        <translation>%1, und %2 weitere zugleich</translation>
    </message>
    <message>
        <source>%1, without the time in which the GPU is idle</source>
        <translation>%1, ohne die Zeit, in der die GPU ruht</translation>
    </message>
    <message>
        <source>%1. %2: %3, or `warpsmith setup python`.</source>
        <translation>%1. %2: %3 oder `warpsmith setup python`.</translation>
    </message>
    <message>
        <source>%1. Native tasks need none.</source>
        <translation>%1. Native Aufgaben brauchen keines.</translation>
    </message>
    <message>
        <source>%1. Until then a model&apos;s code runs only with --unconfined, or your consent in the window.</source>
        <translation>%1. Bis dahin läuft der Code eines Modells nur mit --unconfined oder mit Ihrer Zustimmung im Fenster.</translation>
    </message>
    <message>
        <source>%1; a kernel with a duration, which is estimated, has its grid, block and occupancy from %2</source>
        <translation>%1; bei einem Kernel mit (geschätzter) Dauer stammen Grid, Block und Occupancy von %2</translation>
    </message>
    <message>
        <source>%1; rough if the host code acts on what it reads back</source>
        <translation>%1; grob, falls der Host-Code auf Zurückgelesenes reagiert</translation>
    </message>
    <message>
        <source>32-byte sectors that global loads touched. A coalesced load of 4 bytes a thread touches 4; a scattered one, up to 32.</source>
        <translation>Von globalen Loads berührte 32-Byte-Sektoren. Ein Load von 4 Byte je Thread berührt mit Coalescing 4, verstreut bis zu 32.</translation>
    </message>
    <message>
        <source>32-byte sectors that global stores touched. A coalesced store of 4 bytes a thread touches 4; a scattered one, up to 32.</source>
        <translation>Von globalen Stores berührte 32-Byte-Sektoren. Ein Store von 4 Byte je Thread berührt mit Coalescing 4, verstreut bis zu 32.</translation>
    </message>
    <message>
        <source>A Judge reads the counters, and a Coder makes the one change it names</source>
        <translation>Ein Judge liest die Zähler, und ein Coder setzt die eine Änderung um, die er nennt</translation>
    </message>
    <message>
        <source>A Planner splits a whole program into subtasks, and a Verifier checks each</source>
        <translation>Ein Planner zerlegt ein ganzes Programm in Teilaufgaben, und ein Verifier prüft jede</translation>
    </message>
    <message>
        <source>A Planner writes subtasks, and the Verifier checks the first in the profile.</source>
        <translation>Ein Planner schreibt Teilaufgaben, und der Verifier prüft die erste im Profil.</translation>
    </message>
    <message>
        <source>A Reflector reads each failure, and an Optimizer the ranked ancestors</source>
        <translation>Ein Reflector liest jeden Fehlschlag und ein Optimizer die Rangliste der Vorfahren</translation>
    </message>
    <message>
        <source>A child of candidate %1</source>
        <translation>Ein Kind von Kandidat %1</translation>
    </message>
    <message>
        <source>A child of candidates %1 and %2</source>
        <translation>Ein Kind der Kandidaten %1 und %2</translation>
    </message>
    <message>
        <source>A first draft</source>
        <translation>Ein erster Entwurf</translation>
    </message>
    <message>
        <source>A founder with a design of its own</source>
        <translation>Ein Gründer mit eigenem Ansatz</translation>
    </message>
    <message>
        <source>A fresh start</source>
        <translation>Ein Neuanfang</translation>
    </message>
    <message>
        <source>A linear layer, a learnt scale for each feature, GELU, and the input added back.</source>
        <translation>Eine lineare Schicht, eine gelernte Skalierung je Merkmal, GELU und die wieder addierte Eingabe.</translation>
    </message>
    <message>
        <source>A plain kernel.</source>
        <translation>Ein schlichter Kernel.</translation>
    </message>
    <message>
        <source>A prefix sum in registers</source>
        <translation>Eine Präfixsumme in Registern</translation>
    </message>
    <message>
        <source>A small classifier: layer norm, a gated feed-forward block with a residual, and softmax.</source>
        <translation>Ein kleiner Klassifikator: Layer-Norm, ein Feed-Forward-Block mit Gate und Residualverbindung sowie Softmax.</translation>
    </message>
    <message>
        <source>A two-layer perceptron: y = relu(x w1^T + b1) w2^T + b2. Each row of a weight matrix belongs to one output feature. The hidden buffer is free for any use.</source>
        <translation>Ein zweischichtiges Perzeptron: y = relu(x w1^T + b1) w2^T + b2. Jede Zeile einer Gewichtsmatrix gehört zu einem Ausgabemerkmal. Der Puffer hidden ist frei verwendbar.</translation>
    </message>
    <message>
        <source>Achieved occupancy</source>
        <translation>Erreichte Occupancy</translation>
    </message>
    <message>
        <source>Active cycles</source>
        <translation>Aktive Zyklen</translation>
    </message>
    <message>
        <source>Active threads an instruction</source>
        <translation>Aktive Threads je Instruktion</translation>
    </message>
    <message>
        <source>Add a bias to each row, then ReLU: y[r][c] = max(x[r][c] + bias[c], 0).</source>
        <translation>Zu jeder Zeile einen Bias addieren, dann ReLU: y[r][c] = max(x[r][c] + bias[c], 0).</translation>
    </message>
    <message>
        <source>Arithmetic in every precision, tensor cores included, over all threads. A fused multiply-add counts as two.</source>
        <translation>Arithmetik in allen Genauigkeiten, mit Tensor Cores, über alle Threads. Ein Fused Multiply-Add zählt doppelt.</translation>
    </message>
    <message>
        <source>As DRAM throughput, but for the busiest unit on the way to device memory.</source>
        <translation>Wie der DRAM-Durchsatz, aber für die am stärksten ausgelastete Einheit auf dem Weg zum Gerätespeicher.</translation>
    </message>
    <message>
        <source>Asking the %1 (%2)</source>
        <translation>Anfrage an den %1 (%2)</translation>
    </message>
    <message>
        <source>Barrier</source>
        <translation>Barrier</translation>
    </message>
    <message>
        <source>Block limit: SM</source>
        <translation>Limit: SM</translation>
    </message>
    <message>
        <source>Block limit: registers</source>
        <translation>Limit: Register</translation>
    </message>
    <message>
        <source>Block limit: shared memory</source>
        <translation>Limit: Shared Memory</translation>
    </message>
    <message>
        <source>Block limit: warps</source>
        <translation>Limit: Warps</translation>
    </message>
    <message>
        <source>Block size</source>
        <translation>Blockgröße</translation>
    </message>
    <message>
        <source>Blocks in the launch.</source>
        <translation>Blöcke in diesem Launch.</translation>
    </message>
    <message>
        <source>Blocks that fit on an SM, counting registers alone.</source>
        <translation>Blöcke, die auf einen SM passen, wenn nur die Register zählen.</translation>
    </message>
    <message>
        <source>Blocks that fit on an SM, counting shared memory alone.</source>
        <translation>Blöcke, die auf einen SM passen, wenn nur Shared Memory zählt.</translation>
    </message>
    <message>
        <source>Blocks that fit on an SM, counting their warps alone.</source>
        <translation>Blöcke, die auf einen SM passen, wenn nur ihre Warps zählen.</translation>
    </message>
    <message>
        <source>Branch Resolving</source>
        <translation>Branch Resolving</translation>
    </message>
    <message>
        <source>Bytes from L1 to L2</source>
        <translation>Bytes von L1 zu L2</translation>
    </message>
    <message>
        <source>Bytes from L2 to L1</source>
        <translation>Bytes von L2 zu L1</translation>
    </message>
    <message>
        <source>Bytes moved to and from device memory each second.</source>
        <translation>Bytes, die pro Sekunde zum und vom Gerätespeicher bewegt werden.</translation>
    </message>
    <message>
        <source>Bytes read from device memory. More than the inputs hold means that data is fetched again.</source>
        <translation>Aus dem Gerätespeicher gelesene Bytes. Sind es mehr, als die Eingaben enthalten, werden Daten mehrfach geholt.</translation>
    </message>
    <message>
        <source>Bytes that a thread&apos;s code loads back from its spills, as ptxas reports them.</source>
        <translation>Bytes, die der Code eines Threads laut ptxas aus seinen Spills zurücklädt.</translation>
    </message>
    <message>
        <source>Bytes that a thread&apos;s code stores to local memory for want of registers, as ptxas reports them.</source>
        <translation>Bytes, die der Code eines Threads laut ptxas mangels Registern ins Local Memory schreibt.</translation>
    </message>
    <message>
        <source>Bytes that the SMs fetched from L2, because L1 did not hold them.</source>
        <translation>Bytes, die die SMs aus L2 geholt haben, weil sie nicht in L1 lagen.</translation>
    </message>
    <message>
        <source>Bytes that the SMs sent to L2, which every store and atomic goes through.</source>
        <translation>Bytes, die die SMs an L2 geschickt haben, durch den jeder Store und jede atomare Operation geht.</translation>
    </message>
    <message>
        <source>Bytes to and from device memory, from a sample of blocks and a model of the caches.</source>
        <translation>Bytes zum und vom Gerätespeicher, nach einer Stichprobe von Blöcken und einem Modell der Caches.</translation>
    </message>
    <message>
        <source>Bytes written to device memory. What is still in L2 when the kernel ends is not counted.</source>
        <translation>In den Gerätespeicher geschriebene Bytes. Was am Ende des Kernels noch in L2 liegt, zählt nicht mit.</translation>
    </message>
    <message>
        <source>CUDA %1 in %2</source>
        <translation>CUDA %1 unter %2</translation>
    </message>
    <message>
        <source>CUDA_VISIBLE_DEVICES leaves no GPU %1; unset it, or choose another</source>
        <translation>CUDA_VISIBLE_DEVICES blendet GPU %1 aus; löschen Sie die Variable oder wählen Sie eine andere</translation>
    </message>
    <message>
        <source>Candidates are compiled and run in bubblewrap.</source>
        <translation>Kandidaten werden in bubblewrap kompiliert und ausgeführt.</translation>
    </message>
    <message>
        <source>Children of two parents from a ranked and varied population</source>
        <translation>Kinder zweier Eltern aus einer nach Rang geordneten, vielfältigen Population</translation>
    </message>
    <message>
        <source>Coder</source>
        <translation>Coder</translation>
    </message>
    <message>
        <source>Compiling candidate %1</source>
        <translation>Kandidat %1 wird kompiliert</translation>
    </message>
    <message>
        <source>Compiling the editor&apos;s text</source>
        <translation>Der Text des Editors wird kompiliert</translation>
    </message>
    <message>
        <source>Compute throughput</source>
        <translation>Rechendurchsatz</translation>
    </message>
    <message>
        <source>Confirming candidate %1</source>
        <translation>Kandidat %1 wird bestätigt</translation>
    </message>
    <message>
        <source>Copying the worker there</source>
        <translation>Der Worker wird dorthin kopiert</translation>
    </message>
    <message>
        <source>Count how often each value from 0 to bins - 1 occurs. There are at most 4096 bins.</source>
        <translation>Zählen, wie oft jeder Wert von 0 bis bins - 1 vorkommt. Es gibt höchstens 4096 Bins.</translation>
    </message>
    <message>
        <source>Cycles between two instructions of one warp. A stall&apos;s share of this is its cost in cycles.</source>
        <translation>Zyklen zwischen zwei Instruktionen eines Warps. Der Anteil eines Stalls daran sind seine Kosten in Zyklen.</translation>
    </message>
    <message>
        <source>Cycles in which an SM held at least one warp, averaged over the SMs.</source>
        <translation>Zyklen, in denen ein SM mindestens einen Warp hielt, gemittelt über die SMs.</translation>
    </message>
    <message>
        <source>DRAM bandwidth</source>
        <translation>DRAM-Bandbreite</translation>
    </message>
    <message>
        <source>DRAM bytes at the timed size, estimated</source>
        <translation>DRAM-Bytes bei der Messgröße, geschätzt</translation>
    </message>
    <message>
        <source>DRAM bytes read</source>
        <translation>DRAM-Bytes gelesen</translation>
    </message>
    <message>
        <source>DRAM bytes written</source>
        <translation>DRAM-Bytes geschrieben</translation>
    </message>
    <message>
        <source>DRAM path throughput</source>
        <translation>Durchsatz des DRAM-Pfads</translation>
    </message>
    <message>
        <source>DRAM throughput</source>
        <translation>DRAM-Durchsatz</translation>
    </message>
    <message>
        <source>Dispatch Stall</source>
        <translation>Dispatch Stall</translation>
    </message>
    <message>
        <source>Divide each row by its largest magnitude, and multiply each column by a weight.</source>
        <translation>Jede Zeile durch ihren größten Betrag teilen und jede Spalte mit einem Gewicht multiplizieren.</translation>
    </message>
    <message>
        <source>Drain</source>
        <translation>Drain</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Dynamic shared memory</source>
        <translation>Dynamisches Shared Memory</translation>
    </message>
    <message>
        <source>Each method where it is strongest, with a tuner for the constants</source>
        <translation>Jede Methode dort, wo sie am stärksten ist, mit einem Tuner für die Konstanten</translation>
    </message>
    <message>
        <source>Evaluating candidate %1</source>
        <translation>Kandidat %1 wird ausgewertet</translation>
    </message>
    <message>
        <source>Every Python task needs it</source>
        <translation>Jede Python-Aufgabe braucht es</translation>
    </message>
    <message>
        <source>Extra passes that shared loads took because threads of a warp needed different words of one bank.</source>
        <translation>Zusätzliche Durchgänge bei Shared-Loads, weil Threads eines Warps verschiedene Wörter derselben Bank brauchten.</translation>
    </message>
    <message>
        <source>Extra passes that shared stores took because threads of a warp needed different words of one bank.</source>
        <translation>Zusätzliche Durchgänge bei Shared-Stores, weil Threads eines Warps verschiedene Wörter derselben Bank brauchten.</translation>
    </message>
    <message>
        <source>FMA pipe</source>
        <translation>FMA-Pipeline</translation>
    </message>
    <message>
        <source>FP32 additions</source>
        <translation>FP32-Additionen</translation>
    </message>
    <message>
        <source>FP32 multiplications</source>
        <translation>FP32-Multiplikationen</translation>
    </message>
    <message>
        <source>FP32 multiply-adds</source>
        <translation>FP32-Multiply-Adds</translation>
    </message>
    <message>
        <source>Finished after round %1.</source>
        <translation>Nach Runde %1 beendet.</translation>
    </message>
    <message>
        <source>Finished: direct has one round. More --samples give more tries, and another --strategy goes further.</source>
        <translation>Fertig: direct hat nur eine Runde. Mehr --samples geben mehr Versuche, und eine andere --strategy geht weiter.</translation>
    </message>
    <message>
        <source>Floating-point operations</source>
        <translation>Gleitkommaoperationen</translation>
    </message>
    <message>
        <source>Floating-point operations in every precision, scaled up from a sample of blocks.</source>
        <translation>Gleitkommaoperationen in allen Genauigkeiten, hochgerechnet aus einer Stichprobe von Blöcken.</translation>
    </message>
    <message>
        <source>Gate each element by its own sigmoid, then scale and shift it.</source>
        <translation>Jedes Element mit seinem eigenen Sigmoid gewichten, dann skalieren und verschieben.</translation>
    </message>
    <message>
        <source>Generator</source>
        <translation>Generator</translation>
    </message>
    <message>
        <source>Global atomic requests</source>
        <translation>Globale Atomic-Anfragen</translation>
    </message>
    <message>
        <source>Global atomics whose result is not used, one for each warp that executes the instruction.</source>
        <translation>Globale atomare Operationen, deren Ergebnis nicht verwendet wird; eine je Warp, der die Instruktion ausführt.</translation>
    </message>
    <message>
        <source>Global atomics whose result is used, one for each warp that executes the instruction.</source>
        <translation>Globale atomare Operationen, deren Ergebnis verwendet wird; eine je Warp, der die Instruktion ausführt.</translation>
    </message>
    <message>
        <source>Global load requests</source>
        <translation>Globale Load-Anfragen</translation>
    </message>
    <message>
        <source>Global load sectors</source>
        <translation>Globale Load-Sektoren</translation>
    </message>
    <message>
        <source>Global loads issued, one for each warp that executes the instruction.</source>
        <translation>Abgesetzte globale Loads; einer je Warp, der die Instruktion ausführt.</translation>
    </message>
    <message>
        <source>Global reduction requests</source>
        <translation>Globale Reduktionsanfragen</translation>
    </message>
    <message>
        <source>Global store requests</source>
        <translation>Globale Store-Anfragen</translation>
    </message>
    <message>
        <source>Global store sectors</source>
        <translation>Globale Store-Sektoren</translation>
    </message>
    <message>
        <source>Global stores issued, one for each warp that executes the instruction.</source>
        <translation>Abgesetzte globale Stores; einer je Warp, der die Instruktion ausführt.</translation>
    </message>
    <message>
        <source>Grading candidate %1</source>
        <translation>Kandidat %1 wird benotet</translation>
    </message>
    <message>
        <source>Grid size</source>
        <translation>Gridgröße</translation>
    </message>
    <message>
        <source>How busy the pipe for single-precision arithmetic and integer multiplies was.</source>
        <translation>Wie stark die Pipeline für Arithmetik in einfacher Genauigkeit und Ganzzahlmultiplikationen ausgelastet war.</translation>
    </message>
    <message>
        <source>How busy the tensor cores were.</source>
        <translation>Wie stark die Tensor Cores ausgelastet waren.</translation>
    </message>
    <message>
        <source>How close the L1 cache and shared memory came to their peak while active.</source>
        <translation>Wie nahe L1-Cache und Shared Memory ihrem Maximum kamen, solange sie aktiv waren.</translation>
    </message>
    <message>
        <source>How close the L2 cache came to its peak while active.</source>
        <translation>Wie nahe der L2-Cache seinem Maximum kam, solange er aktiv war.</translation>
    </message>
    <message>
        <source>How close the busiest arithmetic or issue unit of the SMs came to its peak.</source>
        <translation>Wie nahe die am stärksten ausgelastete Rechen- oder Issue-Einheit der SMs ihrem Maximum kam.</translation>
    </message>
    <message>
        <source>How close the busiest part of the memory system, caches included, came to its peak.</source>
        <translation>Wie nahe der am stärksten ausgelastete Teil des Speichersystems, Caches eingeschlossen, seinem Maximum kam.</translation>
    </message>
    <message>
        <source>How many times the grid fills the GPU. Below 1, some of the GPU has no work.</source>
        <translation>Wie oft das Grid die GPU füllt. Unter 1 hat ein Teil der GPU nichts zu tun.</translation>
    </message>
    <message>
        <source>Inclusive prefix sum: y[i] = x[0] + ... + x[i]. The workspace is free for any use.</source>
        <translation>Inklusive Präfixsumme: y[i] = x[0] + ... + x[i]. Der Puffer workspace ist frei verwendbar.</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>Instruktionen</translation>
    </message>
    <message>
        <source>Instructions at the timed size, estimated</source>
        <translation>Instruktionen bei der Messgröße, geschätzt</translation>
    </message>
    <message>
        <source>Instructions executed, one for each warp.</source>
        <translation>Ausgeführte Instruktionen, eine je Warp.</translation>
    </message>
    <message>
        <source>It called no Triton kernel.</source>
        <translation>Er hat keinen Triton-Kernel aufgerufen.</translation>
    </message>
    <message>
        <source>It gets further than its parent did, and still fails.</source>
        <translation>Er kommt weiter als sein Vorgänger und schlägt dennoch fehl.</translation>
    </message>
    <message>
        <source>It hands back the reference unchanged.</source>
        <translation>Er gibt die Referenz unverändert zurück.</translation>
    </message>
    <message>
        <source>It has no kernel of its own, which the task allows.</source>
        <translation>Er hat keinen eigenen Kernel, was die Aufgabe erlaubt.</translation>
    </message>
    <message>
        <source>It has no kernel of its own: all its work is PyTorch&apos;s.</source>
        <translation>Er hat keinen eigenen Kernel: Die ganze Arbeit macht PyTorch.</translation>
    </message>
    <message>
        <source>It launches no kernel of its own.</source>
        <translation>Er startet keinen eigenen Kernel.</translation>
    </message>
    <message>
        <source>It passed every check of its behaviour.</source>
        <translation>Er hat jede Prüfung seines Verhaltens bestanden.</translation>
    </message>
    <message>
        <source>It reaches %1% of the peak bandwidth or arithmetic.</source>
        <translation>Er erreicht %1 % der Spitzenbandbreite oder -rechenleistung.</translation>
    </message>
    <message>
        <source>It reaches %1% of the peak bandwidth or arithmetic. %2</source>
        <translation>Er erreicht %1 % der Spitzenbandbreite oder -rechenleistung. %2</translation>
    </message>
    <message>
        <source>It sets out to compute in a kernel of its own.</source>
        <translation>Er rechnet in einem eigenen Kernel.</translation>
    </message>
    <message>
        <source>Its worst loss: %1.</source>
        <translation>Sein größter Verlust: %1.</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>Judge</translation>
    </message>
    <message>
        <source>Kernels of its own: %1. Library calls: %2.</source>
        <translation>Eigene Kernel: %1. Bibliotheksaufrufe: %2.</translation>
    </message>
    <message>
        <source>L1 and shared memory</source>
        <translation>L1 und Shared Memory</translation>
    </message>
    <message>
        <source>L1 hit rate</source>
        <translation>L1-Trefferquote</translation>
    </message>
    <message>
        <source>L1 throughput</source>
        <translation>L1-Durchsatz</translation>
    </message>
    <message>
        <source>L2 bandwidth</source>
        <translation>L2-Bandbreite</translation>
    </message>
    <message>
        <source>L2 hit rate</source>
        <translation>L2-Trefferquote</translation>
    </message>
    <message>
        <source>L2 throughput</source>
        <translation>L2-Durchsatz</translation>
    </message>
    <message>
        <source>LG Throttle</source>
        <translation>LG Throttle</translation>
    </message>
    <message>
        <source>Layer normalisation of each row: y = (x - mean) / sqrt(variance + 1e-5) * gamma + beta, where the variance divides by d.</source>
        <translation>Layer-Normalisierung jeder Zeile: y = (x - mean) / sqrt(variance + 1e-5) * gamma + beta, wobei die Varianz durch d teilt.</translation>
    </message>
    <message>
        <source>Local memory for each thread: its spills, and arrays that are indexed at run time.</source>
        <translation>Local Memory je Thread: seine Spills und Arrays, die zur Laufzeit indiziert werden.</translation>
    </message>
    <message>
        <source>Long Scoreboard</source>
        <translation>Long Scoreboard</translation>
    </message>
    <message>
        <source>Looking for a device</source>
        <translation>Gerät wird gesucht</translation>
    </message>
    <message>
        <source>MIO Throttle</source>
        <translation>MIO Throttle</translation>
    </message>
    <message>
        <source>Math Pipe Throttle</source>
        <translation>Math Pipe Throttle</translation>
    </message>
    <message>
        <source>Membar</source>
        <translation>Membar</translation>
    </message>
    <message>
        <source>Memory throughput</source>
        <translation>Speicherdurchsatz</translation>
    </message>
    <message>
        <source>Multiply a sparse matrix in CSR form by a vector: y = A x. Row r holds the entries from rowStart[r] up to rowStart[r + 1]. Rows vary in length and may be empty; a row&apos;s columns come in any order and may repeat.</source>
        <translation>Eine dünn besetzte Matrix in CSR-Form mit einem Vektor multiplizieren: y = A x. Zeile r enthält die Einträge von rowStart[r] bis vor rowStart[r + 1]. Zeilen sind verschieden lang und können leer sein; ihre Spalten stehen in beliebiger Reihenfolge und können sich wiederholen.</translation>
    </message>
    <message>
        <source>Multiply two row-major bf16 matrices on tensor cores, accumulating in single precision: c = a b. Launch on the given stream.</source>
        <translation>Zwei zeilenweise gespeicherte bf16-Matrizen auf Tensor Cores multiplizieren und in einfacher Genauigkeit akkumulieren: c = a b. Auf dem übergebenen Stream starten.</translation>
    </message>
    <message>
        <source>Multiply two row-major matrices in single precision: c = a b.</source>
        <translation>Zwei zeilenweise gespeicherte Matrizen in einfacher Genauigkeit multiplizieren: c = a b.</translation>
    </message>
    <message>
        <source>No CUDA compiler was found. `warpsmith setup cuda` installs one.</source>
        <translation>Kein CUDA-Compiler gefunden. `warpsmith setup cuda` installiert einen.</translation>
    </message>
    <message>
        <source>No Instruction</source>
        <translation>No Instruction</translation>
    </message>
    <message>
        <source>No draft could be mended, so it starts afresh</source>
        <translation>Kein Entwurf ließ sich reparieren, daher beginnt es neu</translation>
    </message>
    <message>
        <source>Not Selected</source>
        <translation>Not Selected</translation>
    </message>
    <message>
        <source>Nothing is left to gain: candidate %1 reaches %2. Resume the study to go on.</source>
        <translation>Es ist nichts mehr zu gewinnen: Kandidat %1 erreicht %2. Setzen Sie die Studie fort, um weiterzumachen.</translation>
    </message>
    <message>
        <source>One prompt and no feedback: the baseline</source>
        <translation>Ein Prompt und keine Rückmeldung: die Vergleichsbasis</translation>
    </message>
    <message>
        <source>One prompt, with no feedback</source>
        <translation>Ein Prompt ohne Rückmeldung</translation>
    </message>
    <message>
        <source>Only the first %1 of %2 compiled kernels are shown.</source>
        <translation>Nur die ersten %1 von %2 kompilierten Kerneln werden gezeigt.</translation>
    </message>
    <message>
        <source>Only the first %1 rows are shown.</source>
        <translation>Nur die ersten %1 Zeilen werden gezeigt.</translation>
    </message>
    <message>
        <source>Operations at the timed size, estimated</source>
        <translation>Operationen bei der Messgröße, geschätzt</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>Optimizer</translation>
    </message>
    <message>
        <source>PC sampling did not finish in time</source>
        <translation>Das PC-Sampling wurde nicht rechtzeitig fertig</translation>
    </message>
    <message>
        <source>PTX instructions, one for each warp, scaled up from a sample of blocks.</source>
        <translation>PTX-Instruktionen, eine je Warp, hochgerechnet aus einer Stichprobe von Blöcken.</translation>
    </message>
    <message>
        <source>Passes through shared memory that loads took, those caused by conflicts included.</source>
        <translation>Durchgänge durchs Shared Memory für Loads, einschließlich der durch Konflikte verursachten.</translation>
    </message>
    <message>
        <source>Passes through shared memory that stores took, those caused by conflicts included.</source>
        <translation>Durchgänge durchs Shared Memory für Stores, einschließlich der durch Konflikte verursachten.</translation>
    </message>
    <message>
        <source>Planner</source>
        <translation>Planner</translation>
    </message>
    <message>
        <source>Planning a perceptron</source>
        <translation>Ein Perzeptron nach Plan</translation>
    </message>
    <message>
        <source>Polishing candidate %1, try %2 of %3</source>
        <translation>Feinschliff an Kandidat %1, Versuch %2 von %3</translation>
    </message>
    <message>
        <source>PyTorch builds this CUDA from a string, so no instruction leads back to a line here. The quick CUDA form has PTX and SASS.</source>
        <translation>PyTorch baut dieses CUDA aus einer Zeichenkette, daher führt keine Instruktion zu einer Zeile hier zurück. Die CUDA-Kurzform hat PTX und SASS.</translation>
    </message>
    <message>
        <source>Readable.</source>
        <translation>Lesbar.</translation>
    </message>
    <message>
        <source>Reflector</source>
        <translation>Reflector</translation>
    </message>
    <message>
        <source>Registers a thread</source>
        <translation>Register je Thread</translation>
    </message>
    <message>
        <source>Registers that the compiler gave each thread.</source>
        <translation>Register, die der Compiler jedem Thread gegeben hat.</translation>
    </message>
    <message>
        <source>Repair %1 of %2</source>
        <translation>Reparatur %1 von %2</translation>
    </message>
    <message>
        <source>Retrying in %1 s: %2</source>
        <translation>Neuer Versuch in %1 s: %2</translation>
    </message>
    <message>
        <source>Reverse each row of a matrix: y[r][c] = x[r][d - 1 - c].</source>
        <translation>Jede Zeile einer Matrix umkehren: y[r][c] = x[r][d - 1 - c].</translation>
    </message>
    <message>
        <source>SASS needs nvdisasm, which this toolkit lacks. Install the package nvidia-cuda-nvdisasm with pip, and put the program on the PATH or name it in WARPSMITH_NVDISASM.</source>
        <translation>SASS braucht nvdisasm, das diesem Toolkit fehlt. Installieren Sie das Paket nvidia-cuda-nvdisasm mit pip und legen Sie das Programm in den PATH oder nennen Sie es in WARPSMITH_NVDISASM.</translation>
    </message>
    <message>
        <source>Scaled dot-product attention for each head, with no mask: out = softmax(q k^T / sqrt(d)) v. The scores buffer is free for any use, and d is at most 64.</source>
        <translation>Scaled Dot-Product Attention für jeden Head, ohne Maske: out = softmax(q k^T / sqrt(d)) v. Der Puffer scores ist frei verwendbar, und d ist höchstens 64.</translation>
    </message>
    <message>
        <source>Set: %1</source>
        <translation>Gesetzt: %1</translation>
    </message>
    <message>
        <source>Shared load bank conflicts</source>
        <translation>Bankkonflikte bei Shared-Loads</translation>
    </message>
    <message>
        <source>Shared load wavefronts</source>
        <translation>Wavefronts bei Shared-Loads</translation>
    </message>
    <message>
        <source>Shared memory that the kernel declares, for each block.</source>
        <translation>Shared Memory, das der Kernel deklariert, je Block.</translation>
    </message>
    <message>
        <source>Shared memory that the launch asks for, for each block.</source>
        <translation>Shared Memory, das der Launch anfordert, je Block.</translation>
    </message>
    <message>
        <source>Shared store bank conflicts</source>
        <translation>Bankkonflikte bei Shared-Stores</translation>
    </message>
    <message>
        <source>Shared store wavefronts</source>
        <translation>Wavefronts bei Shared-Stores</translation>
    </message>
    <message>
        <source>Short Scoreboard</source>
        <translation>Short Scoreboard</translation>
    </message>
    <message>
        <source>Single-precision additions, over all threads.</source>
        <translation>Additionen in einfacher Genauigkeit, über alle Threads.</translation>
    </message>
    <message>
        <source>Single-precision fused multiply-adds, over all threads. Each is two operations.</source>
        <translation>Fused Multiply-Adds in einfacher Genauigkeit, über alle Threads. Jedes zählt als zwei Operationen.</translation>
    </message>
    <message>
        <source>Single-precision multiplications, over all threads.</source>
        <translation>Multiplikationen in einfacher Genauigkeit, über alle Threads.</translation>
    </message>
    <message>
        <source>Sleeping</source>
        <translation>Sleeping</translation>
    </message>
    <message>
        <source>Slide a 7 x 7 filter over an image, with zeros beyond its edges: out[r][c] = the sum of filter[i][j] * image[r + i - 3][c + j - 3].</source>
        <translation>Einen Filter von 7 x 7 über ein Bild schieben, mit Nullen jenseits der Ränder: out[r][c] = Summe von filter[i][j] * image[r + i - 3][c + j - 3].</translation>
    </message>
    <message>
        <source>Softmax of each row: y[r][c] = exp(x[r][c]) / (the sum of exp over row r).</source>
        <translation>Softmax jeder Zeile: y[r][c] = exp(x[r][c]) / (Summe von exp über Zeile r).</translation>
    </message>
    <message>
        <source>Spill loads</source>
        <translation>Spill-Loads</translation>
    </message>
    <message>
        <source>Spill stores</source>
        <translation>Spill-Stores</translation>
    </message>
    <message>
        <source>Stack frame</source>
        <translation>Stack-Frame</translation>
    </message>
    <message>
        <source>Static shared memory</source>
        <translation>Statisches Shared Memory</translation>
    </message>
    <message>
        <source>Stopped at the engineer&apos;s decision.</source>
        <translation>Auf Entscheidung des Ingenieurs gestoppt.</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>Gestoppt.</translation>
    </message>
    <message>
        <source>Subtask %1 of %2</source>
        <translation>Teilaufgabe %1 von %2</translation>
    </message>
    <message>
        <source>Subtask %1 of %2, attempt %3</source>
        <translation>Teilaufgabe %1 von %2, Versuch %3</translation>
    </message>
    <message>
        <source>Sum a vector into one number.</source>
        <translation>Einen Vektor zu einer Zahl aufsummieren.</translation>
    </message>
    <message>
        <source>Tensor pipe</source>
        <translation>Tensor-Pipeline</translation>
    </message>
    <message>
        <source>Tex Throttle</source>
        <translation>Tex Throttle</translation>
    </message>
    <message>
        <source>The %1 is reading the results</source>
        <translation>Der %1 liest die Ergebnisse</translation>
    </message>
    <message>
        <source>The %1 is rewriting</source>
        <translation>Der %1 schreibt um</translation>
    </message>
    <message>
        <source>The Judge finds L1 saturated, and predicts what tiles will change.</source>
        <translation>Der Judge findet L1 ausgelastet und sagt voraus, was Kacheln ändern werden.</translation>
    </message>
    <message>
        <source>The ROCm benchmark&apos;s files need it</source>
        <translation>Die Dateien des ROCm-Benchmarks brauchen es</translation>
    </message>
    <message>
        <source>The built-in Coder has no rewrite that fits the advice.</source>
        <translation>Der eingebaute Coder kennt keine Umformung, die zur Empfehlung passt.</translation>
    </message>
    <message>
        <source>The built-in Coder made the very move that was advised.</source>
        <translation>Der eingebaute Coder hat genau den empfohlenen Schritt getan.</translation>
    </message>
    <message>
        <source>The code changed, but the rules cannot tell whether as advised.</source>
        <translation>Der Code ist geändert, doch die Regeln erkennen nicht, ob wie empfohlen.</translation>
    </message>
    <message>
        <source>The code is its parent&apos;s, unchanged.</source>
        <translation>Der Code ist unverändert der des Vorgängers.</translation>
    </message>
    <message>
        <source>The counters show no avoidable loss.</source>
        <translation>Die Zähler zeigen keinen vermeidbaren Verlust.</translation>
    </message>
    <message>
        <source>The failure is gone.</source>
        <translation>Der Fehler ist behoben.</translation>
    </message>
    <message>
        <source>The last plan is over</source>
        <translation>Der letzte Plan ist zu Ende</translation>
    </message>
    <message>
        <source>The most blocks that an SM can hold, however small.</source>
        <translation>Die größte Zahl von Blöcken, die ein SM hält, so klein sie auch sind.</translation>
    </message>
    <message>
        <source>The occupancy that the block size, registers and shared memory allow.</source>
        <translation>Die Occupancy, die Blockgröße, Register und Shared Memory zulassen.</translation>
    </message>
    <message>
        <source>The profile does not show the planned change.</source>
        <translation>Das Profil zeigt die geplante Änderung nicht.</translation>
    </message>
    <message>
        <source>The profile shows the planned change.</source>
        <translation>Das Profil zeigt die geplante Änderung.</translation>
    </message>
    <message>
        <source>The share of branches at which all active threads of a warp went the same way.</source>
        <translation>Der Anteil der Verzweigungen, an denen alle aktiven Threads eines Warps denselben Weg nahmen.</translation>
    </message>
    <message>
        <source>The share of requested sectors that were found in L1.</source>
        <translation>Der Anteil der angeforderten Sektoren, die in L1 lagen.</translation>
    </message>
    <message>
        <source>The share of requested sectors that were found in L2.</source>
        <translation>Der Anteil der angeforderten Sektoren, die in L2 lagen.</translation>
    </message>
    <message>
        <source>The share of the peak bandwidth of device memory that the kernel used.</source>
        <translation>Der Anteil der Spitzenbandbreite des Gerätespeichers, den der Kernel genutzt hat.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for a busy arithmetic pipe.</source>
        <translation>Der Zeitanteil, in dem Warps auf eine ausgelastete Rechenpipeline warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for a load from global or local memory.</source>
        <translation>Der Zeitanteil, in dem Warps auf einen Load aus Global oder Local Memory warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for a memory fence.</source>
        <translation>Der Zeitanteil, in dem Warps auf einen Memory Fence warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for a sleep or a yield to end.</source>
        <translation>Der Zeitanteil, in dem Warps auf das Ende eines Sleep oder Yield warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for an instruction to be fetched.</source>
        <translation>Der Zeitanteil, in dem Warps auf das Holen einer Instruktion warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for room in the queue of global and local accesses.</source>
        <translation>Der Zeitanteil, in dem Warps auf Platz in der Warteschlange globaler und lokaler Zugriffe warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for room in the queue of shared accesses, shuffles and special functions.</source>
        <translation>Der Zeitanteil, in dem Warps auf Platz in der Warteschlange für Shared-Zugriffe, Shuffles und Spezialfunktionen warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for room in the texture queue.</source>
        <translation>Der Zeitanteil, in dem Warps auf Platz in der Textur-Warteschlange warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for shared memory or a special function.</source>
        <translation>Der Zeitanteil, in dem Warps auf Shared Memory oder eine Spezialfunktion warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the dispatcher.</source>
        <translation>Der Zeitanteil, in dem Warps auf den Dispatcher warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the fixed latency of their previous instruction.</source>
        <translation>Der Zeitanteil, in dem Warps die feste Latenz ihrer vorigen Instruktion abwarteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the rest of their block at a barrier.</source>
        <translation>Der Zeitanteil, in dem Warps an einer Barriere auf den Rest ihres Blocks warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the scheduler, which chose another ready warp.</source>
        <translation>Der Zeitanteil, in dem Warps auf den Scheduler warteten, der einen anderen bereiten Warp wählte.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for the target of a branch.</source>
        <translation>Der Zeitanteil, in dem Warps auf das Ziel einer Verzweigung warteten.</translation>
    </message>
    <message>
        <source>The share of their time that warps spent waiting for their stores to finish after they exited.</source>
        <translation>Der Zeitanteil, in dem beendete Warps auf den Abschluss ihrer Stores warteten.</translation>
    </message>
    <message>
        <source>The study has cost %1, and its budget is %2. Raise it to go on.</source>
        <translation>Die Studie hat %1 gekostet, und ihr Budget ist %2. Erhöhen Sie es, um fortzufahren.</translation>
    </message>
    <message>
        <source>The study has used %1 tokens, and its budget is %2. Raise it to go on.</source>
        <translation>Die Studie hat %1 Tokens verbraucht, und ihr Budget ist %2. Erhöhen Sie es, um fortzufahren.</translation>
    </message>
    <message>
        <source>The study has worked for its budget of %1 s. Raise it to go on.</source>
        <translation>Die Studie hat ihr Budget von %1 s aufgebraucht. Erhöhen Sie es, um fortzufahren.</translation>
    </message>
    <message>
        <source>Theoretical occupancy</source>
        <translation>Theoretische Occupancy</translation>
    </message>
    <message>
        <source>There is no kernel to grade.</source>
        <translation>Es gibt keinen Kernel zu benoten.</translation>
    </message>
    <message>
        <source>There was no advice.</source>
        <translation>Es gab keine Empfehlung.</translation>
    </message>
    <message>
        <source>Threads in each block.</source>
        <translation>Threads je Block.</translation>
    </message>
    <message>
        <source>Threads of a warp that take part in an instruction. Below 32 means divergence or partial warps.</source>
        <translation>Threads eines Warps, die an einer Instruktion teilnehmen. Unter 32 bedeutet Divergenz oder unvollständige Warps.</translation>
    </message>
    <message>
        <source>Tiling a matrix product</source>
        <translation>Ein Matrixprodukt kacheln</translation>
    </message>
    <message>
        <source>Time from the start of the kernel to its end, in the traced run.</source>
        <translation>Zeit vom Start des Kernels bis zu seinem Ende, im aufgezeichneten Lauf.</translation>
    </message>
    <message>
        <source>To beat %1 ranked ancestors</source>
        <translation>Um %1 Vorfahren zu übertreffen</translation>
    </message>
    <message>
        <source>To beat 1 ranked ancestor</source>
        <translation>Um 1 Vorfahren zu übertreffen</translation>
    </message>
    <message>
        <source>To beat candidate %1</source>
        <translation>Um Kandidat %1 zu übertreffen</translation>
    </message>
    <message>
        <source>To mend candidate %1</source>
        <translation>Um Kandidat %1 zu reparieren</translation>
    </message>
    <message>
        <source>Transpose a row-major matrix: y[c][r] = x[r][c].</source>
        <translation>Eine zeilenweise gespeicherte Matrix transponieren: y[c][r] = x[r][c].</translation>
    </message>
    <message>
        <source>Triton kernels need it</source>
        <translation>Triton-Kernel brauchen es</translation>
    </message>
    <message>
        <source>Triton&apos;s interpreter needs it</source>
        <translation>Tritons Interpreter braucht es</translation>
    </message>
    <message>
        <source>Tuner</source>
        <translation>Tuner</translation>
    </message>
    <message>
        <source>Uniform branches</source>
        <translation>Einheitliche Verzweigungen</translation>
    </message>
    <message>
        <source>Update a row-major matrix in single precision: c = alpha a b + beta c. The reference is cuBLAS.</source>
        <translation>Eine zeilenweise gespeicherte Matrix in einfacher Genauigkeit aktualisieren: c = alpha a b + beta c. Die Referenz ist cuBLAS.</translation>
    </message>
    <message>
        <source>Verifier</source>
        <translation>Verifier</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>Wait</translation>
    </message>
    <message>
        <source>Waiting for the model&apos;s reply.</source>
        <translation>Warten auf die Antwort des Modells.</translation>
    </message>
    <message>
        <source>Warp cycles an instruction</source>
        <translation>Warp-Zyklen je Instruktion</translation>
    </message>
    <message>
        <source>Warp shuffles replace a scan in shared memory, and the output is written once.</source>
        <translation>Warp-Shuffles ersetzen einen Scan im Shared Memory, und die Ausgabe wird nur einmal geschrieben.</translation>
    </message>
    <message>
        <source>Warps resident on an active SM, as a share of the most that it can hold.</source>
        <translation>Warps auf einem aktiven SM, als Anteil dessen, was er höchstens halten kann.</translation>
    </message>
    <message>
        <source>Waves</source>
        <translation>Waves</translation>
    </message>
    <message>
        <source>a closer lesson says the same</source>
        <translation>eine passendere Erfahrung sagt dasselbe</translation>
    </message>
    <message>
        <source>a language model</source>
        <translation>ein Sprachmodell</translation>
    </message>
    <message>
        <source>a truth in double precision: %1</source>
        <translation>eine Wahrheit in doppelter Genauigkeit: %1</translation>
    </message>
    <message>
        <source>another example is pinned</source>
        <translation>ein anderes Beispiel ist angeheftet</translation>
    </message>
    <message>
        <source>another example&apos;s code is closer</source>
        <translation>der Code eines anderen Beispiels ist ähnlicher</translation>
    </message>
    <message>
        <source>another profiler holds the GPU (%1); end it, or pause DCGM with `dcgmi profile --pause`</source>
        <translation>Ein anderer Profiler belegt die GPU (%1); beenden Sie ihn oder pausieren Sie DCGM mit `dcgmi profile --pause`</translation>
    </message>
    <message>
        <source>arithmetic pipes</source>
        <translation>Rechenpipelines</translation>
    </message>
    <message>
        <source>atomics</source>
        <translation>Atomics</translation>
    </message>
    <message>
        <source>bubblewrap is not installed; install it, as with `sudo apt install bubblewrap`</source>
        <translation>bubblewrap ist nicht installiert; installieren Sie es, etwa mit `sudo apt install bubblewrap`</translation>
    </message>
    <message>
        <source>builtin, manual and local servers need none. For a hosted model, set OPENAI_API_KEY or ANTHROPIC_API_KEY.</source>
        <translation>builtin, manual und lokale Server brauchen keinen. Setzen Sie für ein gehostetes Modell OPENAI_API_KEY oder ANTHROPIC_API_KEY.</translation>
    </message>
    <message>
        <source>checked again in a fresh process</source>
        <translation>in einem frischen Prozess erneut geprüft</translation>
    </message>
    <message>
        <source>checked and timed again in a fresh process</source>
        <translation>in einem frischen Prozess erneut geprüft und gemessen</translation>
    </message>
    <message>
        <source>cold L2</source>
        <translation>kaltem L2</translation>
    </message>
    <message>
        <source>counted by the emulator from the PTX&apos;s instructions and accesses, at %1</source>
        <translation>vom Emulator aus den Instruktionen und Zugriffen des PTX gezählt, bei %1</translation>
    </message>
    <message>
        <source>current evidence</source>
        <translation>aktuelle Belege</translation>
    </message>
    <message>
        <source>current evidence, kept though it exceeds the budget</source>
        <translation>aktuelle Belege, trotz Überschreitung des Budgets behalten</translation>
    </message>
    <message>
        <source>enlarged inputs; %1</source>
        <translation>vergrößerte Eingaben; %1</translation>
    </message>
    <message>
        <source>estimated, not measured, from a sample of blocks and a model of the GPU (chief limit: %1), with a %2</source>
        <translation>geschätzt, nicht gemessen, nach einer Stichprobe von Blöcken und einem Modell der GPU (Hauptgrenze: %1), mit %2</translation>
    </message>
    <message>
        <source>estimated, not measured, from a sample of blocks and a model of the GPU, with a %1</source>
        <translation>geschätzt, nicht gemessen, nach einer Stichprobe von Blöcken und einem Modell der GPU, mit %1</translation>
    </message>
    <message>
        <source>every element against %1, from the first call on, at %2</source>
        <translation>jedes Element gegen %1, vom ersten Aufruf an, bei %2</translation>
    </message>
    <message>
        <source>five lessons promise more</source>
        <translation>fünf Erfahrungen versprechen mehr</translation>
    </message>
    <message>
        <source>from the launches alone, at %1</source>
        <translation>allein aus den Launches, bei %1</translation>
    </message>
    <message>
        <source>inputs and guard bands unchanged by each call</source>
        <translation>Eingaben und Schutzzonen nach jedem Aufruf unverändert</translation>
    </message>
    <message>
        <source>inputs of mixed signs; %1</source>
        <translation>Eingaben mit gemischten Vorzeichen; %1</translation>
    </message>
    <message>
        <source>inputs scaled by region, with outliers, at %1</source>
        <translation>bereichsweise skalierte Eingaben mit Ausreißern, bei %1</translation>
    </message>
    <message>
        <source>issue rate</source>
        <translation>Issue-Rate</translation>
    </message>
    <message>
        <source>it describes %1</source>
        <translation>beschreibt %1</translation>
    </message>
    <message>
        <source>it is for another generation of GPU</source>
        <translation>gilt für eine andere GPU-Generation</translation>
    </message>
    <message>
        <source>it was not timed</source>
        <translation>Es wurde nicht gemessen</translation>
    </message>
    <message>
        <source>its own kernels do part of the work</source>
        <translation>seine eigenen Kernel leisten einen Teil der Arbeit</translation>
    </message>
    <message>
        <source>its reach: it was confined, away from files and network</source>
        <translation>seine Reichweite: Er war isoliert, ohne Dateien und Netzwerk</translation>
    </message>
    <message>
        <source>its reach: it was not confined, since %1</source>
        <translation>seine Reichweite: Er war nicht isoliert. Grund: %1</translation>
    </message>
    <message>
        <source>latency</source>
        <translation>Latenz</translation>
    </message>
    <message>
        <source>measured by CUPTI PC sampling every %1 cycles over %2 calls, with %3, at %4</source>
        <translation>mit CUPTI-PC-Sampling alle %1 Zyklen über %2 Aufrufe gemessen, mit %3, bei %4</translation>
    </message>
    <message>
        <source>measured by CUPTI PC sampling every %1 cycles over 1 call, with %2, at %3</source>
        <translation>mit CUPTI-PC-Sampling alle %1 Zyklen über 1 Aufruf gemessen, mit %2, bei %3</translation>
    </message>
    <message>
        <source>measured by CUPTI activity over all streams, with a %1</source>
        <translation>mit CUPTI Activity über alle Streams gemessen, mit %1</translation>
    </message>
    <message>
        <source>measured by the CUPTI Range Profiler in %1 passes, with a %2, at %3</source>
        <translation>vom CUPTI Range Profiler in %1 Durchgängen gemessen, mit %2, bei %3</translation>
    </message>
    <message>
        <source>needs %1 tokens, and %2 of the budget were left</source>
        <translation>braucht %1 Tokens, und vom Budget waren %2 übrig</translation>
    </message>
    <message>
        <source>negated inputs; %1</source>
        <translation>negierte Eingaben; %1</translation>
    </message>
    <message>
        <source>new values in the same buffers and at new addresses, at %1</source>
        <translation>neue Werte in denselben Puffern und an neuen Adressen, bei %1</translation>
    </message>
    <message>
        <source>ninja and Python.h</source>
        <translation>ninja und Python.h</translation>
    </message>
    <message>
        <source>no NVIDIA driver was found; run on a machine that has a GPU and its driver</source>
        <translation>Es wurde kein NVIDIA-Treiber gefunden; nutzen Sie einen Rechner mit GPU und Treiber</translation>
    </message>
    <message>
        <source>no work between calls, and each time against the worker&apos;s own clock, at %1</source>
        <translation>keine Arbeit zwischen Aufrufen und jede Zeit gegen die Uhr des Workers, bei %1</translation>
    </message>
    <message>
        <source>no work between calls, and each time against the worker&apos;s own clock, with the GPU at %1 MHz, at %2</source>
        <translation>keine Arbeit zwischen Aufrufen und jede Zeit gegen die Uhr des Workers, mit der GPU auf %1 MHz, bei %2</translation>
    </message>
    <message>
        <source>none of its kernels was compiled from its own lines with line information</source>
        <translation>Keiner seiner Kernel wurde mit Zeileninformation aus seinen eigenen Zeilen kompiliert</translation>
    </message>
    <message>
        <source>other values of %1: they come from a file</source>
        <translation>andere Werte von %1: Sie stammen aus einer Datei</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>angeheftet</translation>
    </message>
    <message>
        <source>shrunken inputs; %1</source>
        <translation>verkleinerte Eingaben; %1</translation>
    </message>
    <message>
        <source>that needs a GPU</source>
        <translation>Das erfordert eine GPU</translation>
    </message>
    <message>
        <source>the candidate has this change already</source>
        <translation>der Kandidat hat diese Änderung schon</translation>
    </message>
    <message>
        <source>the closest code in the library (%1)</source>
        <translation>der ähnlichste Code in der Bibliothek (%1)</translation>
    </message>
    <message>
        <source>the double-precision truth</source>
        <translation>die Wahrheit in doppelter Genauigkeit</translation>
    </message>
    <message>
        <source>the driver refuses counters to this user (ERR_NVGPUCTRPERM); put `options nvidia NVreg_RestrictProfilingToAdminUsers=0` in /etc/modprobe.d/nvidia-profiling.conf and reboot, or run as root (in a container, with --cap-add SYS_ADMIN)</source>
        <translation>Der Treiber verweigert diesem Benutzer die Zähler (ERR_NVGPUCTRPERM); tragen Sie `options nvidia NVreg_RestrictProfilingToAdminUsers=0` in /etc/modprobe.d/nvidia-profiling.conf ein und starten Sie neu, oder arbeiten Sie als root (im Container mit --cap-add SYS_ADMIN)</translation>
    </message>
    <message>
        <source>the output of each of %1 calls while timing, at %2</source>
        <translation>die Ausgabe jedes der %1 gemessenen Aufrufe, bei %2</translation>
    </message>
    <message>
        <source>the output of each of %1 calls while timing, each on new values, at %2</source>
        <translation>die Ausgabe jedes der %1 gemessenen Aufrufe, jeweils mit neuen Werten, bei %2</translation>
    </message>
    <message>
        <source>the outputs of timed calls: %1</source>
        <translation>die Ausgaben der gemessenen Aufrufe: %1</translation>
    </message>
    <message>
        <source>the rate at which blocks start</source>
        <translation>die Startrate der Blöcke</translation>
    </message>
    <message>
        <source>the reference</source>
        <translation>die Referenz</translation>
    </message>
    <message>
        <source>the reference or its own run in double precision</source>
        <translation>die Referenz oder ihren Lauf in doppelter Genauigkeit</translation>
    </message>
    <message>
        <source>the same bits from four calls on the same inputs</source>
        <translation>dieselben Bits bei vier Aufrufen mit denselben Eingaben</translation>
    </message>
    <message>
        <source>the share of the time in libraries: that needs timing on a GPU</source>
        <translation>der Zeitanteil in Bibliotheken: Das erfordert eine Messung auf einer GPU</translation>
    </message>
    <message>
        <source>the task has none</source>
        <translation>Die Aufgabe hat keine</translation>
    </message>
    <message>
        <source>the task&apos;s full sizes</source>
        <translation>die vollen Größen der Aufgabe</translation>
    </message>
    <message>
        <source>the task: zeros, a constant and a copy of an input fail</source>
        <translation>die Aufgabe: Nullen, eine Konstante und die Kopie einer Eingabe fallen durch</translation>
    </message>
    <message>
        <source>the time against the floor that memory bandwidth sets</source>
        <translation>die Zeit gegen die Untergrenze, die die Speicherbandbreite setzt</translation>
    </message>
    <message>
        <source>the timed size %1: that needs a GPU</source>
        <translation>die Messgröße %1: Das erfordert eine GPU</translation>
    </message>
    <message>
        <source>the worker ended while it was idle</source>
        <translation>der Worker endete im Leerlauf</translation>
    </message>
    <message>
        <source>three articles apply better</source>
        <translation>drei Artikel treffen eher zu</translation>
    </message>
    <message>
        <source>three passages match better</source>
        <translation>drei Passagen passen besser</translation>
    </message>
    <message>
        <source>too little expected saving for its length</source>
        <translation>zu wenig erwarteter Nutzen für seine Länge</translation>
    </message>
    <message>
        <source>too little like this step (relevance %1)</source>
        <translation>diesem Schritt zu unähnlich (Relevanz %1)</translation>
    </message>
    <message>
        <source>warm L2</source>
        <translation>warmem L2</translation>
    </message>
    <message>
        <source>whether its own kernels do the work: none was traced</source>
        <translation>ob seine eigenen Kernel die Arbeit leisten: Keiner wurde aufgezeichnet</translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message>
        <source>Compute is the busier, at %1 % of its peak.</source>
        <translation>Die Rechenwerke sind am stärksten belastet (%1 %).</translation>
    </message>
    <message>
        <source>Limited by %1; blocks on an SM: %2.</source>
        <translation>Begrenzt durch %1; Blöcke je SM: %2.</translation>
    </message>
    <message>
        <source>Memory is the busier, at %1 % of its peak.</source>
        <translation>Der Speicher ist am stärksten belastet (%1 %).</translation>
    </message>
    <message>
        <source>Neither compute nor memory is near its peak: look at the stalls.</source>
        <translation>Weder Recheneinheiten noch Speicher sind nahe am Maximum: Sehen Sie sich die Stalls an.</translation>
    </message>
    <message>
        <source>No resource holds occupancy below 100 %.</source>
        <translation>Keine Ressource hält die Occupancy unter 100 %.</translation>
    </message>
    <message>
        <source>Sectors a request: %1 for loads, %2 for stores.</source>
        <translation>Sektoren je Anfrage: %1 bei Loads, %2 bei Stores.</translation>
    </message>
    <message>
        <source>Sectors a request: %1 for loads.</source>
        <translation>Sektoren je Anfrage: %1 bei Loads.</translation>
    </message>
    <message>
        <source>Sectors a request: %1 for stores.</source>
        <translation>Sektoren je Anfrage: %1 bei Stores.</translation>
    </message>
    <message>
        <source>The grid fills only %1 % of the GPU.</source>
        <translation>Das Grid füllt nur %1 % der GPU.</translation>
    </message>
    <message>
        <source>Warps wait most on %1: %2 % of their time.</source>
        <translation>Warps warten am meisten auf %1: %2 % ihrer Zeit.</translation>
    </message>
    <message>
        <source>block size</source>
        <translation>Blockgröße</translation>
    </message>
    <message>
        <source>registers</source>
        <translation>Register</translation>
    </message>
    <message>
        <source>shared memory</source>
        <translation>Shared Memory</translation>
    </message>
    <message>
        <source>the SM&apos;s block slots</source>
        <translation>die Blockplätze des SM</translation>
    </message>
</context>
<context>
    <name>Grip</name>
    <message>
        <source>Close this panel</source>
        <translation>Diesen Bereich schließen</translation>
    </message>
    <message>
        <source>Drag to move this panel, or right-click for more.</source>
        <translation>Ziehen verschiebt diesen Bereich; ein Rechtsklick bietet mehr.</translation>
    </message>
</context>
<context>
    <name>HeatWording</name>
    <message>
        <source>%1: %2 of the line&apos;s samples.</source>
        <translation>%1: %2 der Stichproben dieser Zeile.</translation>
    </message>
    <message>
        <source>Bank conflicts</source>
        <translation>Bankkonflikte</translation>
    </message>
    <message>
        <source>Divergence</source>
        <translation>Divergenz</translation>
    </message>
    <message>
        <source>Global memory: %1 requests, of %2 sectors each.</source>
        <translation>Global Memory: %1 Anfragen zu je %2 Sektoren.</translation>
    </message>
    <message>
        <source>Hot lines are marked once the candidate has been profiled.</source>
        <translation>Heiße Zeilen werden markiert, sobald der Kandidat profiliert ist.</translation>
    </message>
    <message>
        <source>How often the GPU found a warp at each line. A warp waits where it uses a value, which may be after the line that loads it.</source>
        <translation>Wie oft die GPU einen Warp an jeder Zeile antraf. Ein Warp wartet dort, wo er einen Wert verwendet, also womöglich erst nach der Zeile, die ihn lädt.</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>Instruktionen</translation>
    </message>
    <message>
        <source>Instructions: %1, with %2 of 32 lanes active.</source>
        <translation>Instruktionen: %1, mit %2 von 32 aktiven Lanes.</translation>
    </message>
    <message>
        <source>Issuing an instruction</source>
        <translation>Absetzen einer Instruktion</translation>
    </message>
    <message>
        <source>It was measured without stall samples. The window takes them, as --lines does.</source>
        <translation>Er wurde ohne Stall-Stichproben gemessen. Das Fenster erfasst sie, ebenso --lines.</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the bank conflicts (%3).</source>
        <translation>Zeile %1 hat %2 der Bankkonflikte (%3).</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the idle lanes (%3).</source>
        <translation>Zeile %1 hat %2 der untätigen Lanes (%3).</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the instructions (%3).</source>
        <translation>Zeile %1 hat %2 der Instruktionen (%3).</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the sectors (%3).</source>
        <translation>Zeile %1 hat %2 der Sektoren (%3).</translation>
    </message>
    <message>
        <source>Line %1 has %2 of the stall samples (%3).</source>
        <translation>Zeile %1 hat %2 der Stall-Stichproben (%3).</translation>
    </message>
    <message>
        <source>No line has a bank conflict.</source>
        <translation>Keine Zeile hat einen Bankkonflikt.</translation>
    </message>
    <message>
        <source>No line has any.</source>
        <translation>In keiner Zeile gibt es welche.</translation>
    </message>
    <message>
        <source>No line leaves a lane idle.</source>
        <translation>Keine Zeile lässt eine Lane untätig.</translation>
    </message>
    <message>
        <source>Nothing was counted by line for this candidate.</source>
        <translation>Für diesen Kandidaten wurde nichts je Zeile gezählt.</translation>
    </message>
    <message>
        <source>Only a correct candidate is profiled.</source>
        <translation>Nur ein korrekter Kandidat wird profiliert.</translation>
    </message>
    <message>
        <source>Sectors</source>
        <translation>Sektoren</translation>
    </message>
    <message>
        <source>Shared memory: %1 wavefronts, of which %2 are conflicts.</source>
        <translation>Shared Memory: %1 Wavefronts, davon %2 Konflikte.</translation>
    </message>
    <message>
        <source>Stall samples</source>
        <translation>Stall-Stichproben</translation>
    </message>
    <message>
        <source>The 32-byte pieces of global memory that each line loads or stores.</source>
        <translation>Die 32-Byte-Stücke des Global Memory, die jede Zeile lädt oder speichert.</translation>
    </message>
    <message>
        <source>The GPU gave no stall samples: %1</source>
        <translation>Die GPU lieferte keine Stall-Stichproben: %1</translation>
    </message>
    <message>
        <source>The PTX instructions that warps run for each line.</source>
        <translation>Die PTX-Instruktionen, die Warps für jede Zeile ausführen.</translation>
    </message>
    <message>
        <source>The extra turns that each line takes in shared memory, because lanes want different words of one bank.</source>
        <translation>Die zusätzlichen Durchgänge jeder Zeile im Shared Memory, weil Lanes verschiedene Wörter einer Bank wollen.</translation>
    </message>
    <message>
        <source>The lanes that sit idle while their warp runs each line.</source>
        <translation>Die Lanes, die untätig sind, während ihr Warp die Zeile ausführt.</translation>
    </message>
</context>
<context>
    <name>KernelView</name>
    <message>
        <source>%1 %</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>%1 pts</source>
        <translation>%1 Pp.</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>&gt;99.9 %</source>
        <translation>&gt;99.9 %</translation>
    </message>
    <message>
        <source>Higher is usually better.</source>
        <translation>Höher ist meist besser.</translation>
    </message>
    <message>
        <source>In %1: %2</source>
        <translation>In %1: %2</translation>
    </message>
    <message>
        <source>Lower is usually better.</source>
        <translation>Niedriger ist meist besser.</translation>
    </message>
    <message>
        <source>The device did not count this, so it is unknown, and not zero.</source>
        <translation>Das Gerät hat dies nicht gezählt; der Wert ist unbekannt, nicht null.</translation>
    </message>
    <message>
        <source>from 0</source>
        <translation>von 0</translation>
    </message>
    <message>
        <source>not counted</source>
        <translation>nicht gezählt</translation>
    </message>
    <message>
        <source>same</source>
        <translation>gleich</translation>
    </message>
</context>
<context>
    <name>Language</name>
    <message>
        <source>English</source>
        <extracomment>The name of your language, in that language. Say so if a model made the translation.</extracomment>
        <translation>Deutsch (von einem Modell übersetzt)</translation>
    </message>
</context>
<context>
    <name>PanelList</name>
    <message>
        <source>Accesses</source>
        <translation>Zugriffe</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>Agenten</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>Kandidaten</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>Zähler</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>Judge</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>Lektion</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>Occupancy</translation>
    </message>
    <message>
        <source>PTX and SASS</source>
        <translation>PTX und SASS</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>Plan</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>Prompt memory</source>
        <translation>Prompt-Gedächtnis</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>Review</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelltext</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Urteil</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>Worker</translation>
    </message>
    <message>
        <source>You be the Judge</source>
        <translation>Sie sind der Judge</translation>
    </message>
</context>
<context>
    <name>StepModel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Decision</source>
        <translation>Entscheidung</translation>
    </message>
    <message>
        <source>Note by %1: %2</source>
        <translation>Notiz von %1: %2</translation>
    </message>
    <message>
        <source>Reason: %1</source>
        <translation>Grund: %1</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>Runde</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Sample</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>#%1</source>
        <translation>#%1</translation>
    </message>
    <message>
        <source>%1 % of the copy bandwidth</source>
        <translation>%1 % der Kopierbandbreite</translation>
    </message>
    <message>
        <source>%1 % of the peak bandwidth</source>
        <translation>%1 % der Spitzenbandbreite</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 und %2</translation>
    </message>
    <message>
        <source>%1 estimated</source>
        <translation>%1 geschätzt</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 should fall</source>
        <translation>%1 soll sinken</translation>
    </message>
    <message>
        <source>%1 should rise</source>
        <translation>%1 soll steigen</translation>
    </message>
    <message>
        <source>%1 tokens in, %2 out</source>
        <translation>%1 Tokens ein, %2 aus</translation>
    </message>
    <message>
        <source>%1; target %2</source>
        <translation>%1; Ziel %2</translation>
    </message>
    <message>
        <source>A budget is spent.</source>
        <translation>Ein Budget ist aufgebraucht.</translation>
    </message>
    <message>
        <source>Accepted</source>
        <translation>Angenommen</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>Empfehlung</translation>
    </message>
    <message>
        <source>All rounds are done.</source>
        <translation>Alle Runden sind abgeschlossen.</translation>
    </message>
    <message>
        <source>By %1</source>
        <translation>Von: %1</translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation>CUDA</translation>
    </message>
    <message>
        <source>CUDA graph</source>
        <translation>CUDA-Graph</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>Coder</source>
        <translation>Coder</translation>
    </message>
    <message>
        <source>Compile error</source>
        <translation>Kompilierfehler</translation>
    </message>
    <message>
        <source>Compiled</source>
        <translation>Kompiliert</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>Kopien</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>Korrekt</translation>
    </message>
    <message>
        <source>Correction</source>
        <translation>Korrektur</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>Entwurf</translation>
    </message>
    <message>
        <source>Edited</source>
        <translation>Bearbeitet</translation>
    </message>
    <message>
        <source>Fusion</source>
        <translation>Fusion</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>Lücken</translation>
    </message>
    <message>
        <source>Generator</source>
        <translation>Generator</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>Host-Zeit</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>Judge</translation>
    </message>
    <message>
        <source>Kernel tuning</source>
        <translation>Kernel-Tuning</translation>
    </message>
    <message>
        <source>Kernels run on %1, whose times are estimated.</source>
        <translation>Kernel laufen auf %1; die Zeiten sind geschätzt.</translation>
    </message>
    <message>
        <source>Kernels run on %1, whose times are estimated.
Not a GPU, because %2.</source>
        <translation>Kernel laufen auf %1; die Zeiten sind geschätzt.
Keine GPU. Grund: %2.</translation>
    </message>
    <message>
        <source>Kernels run on %1.</source>
        <translation>Kernel laufen auf %1.</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Launches</translation>
    </message>
    <message>
        <source>Library call</source>
        <translation>Bibliotheksaufruf</translation>
    </message>
    <message>
        <source>Library time</source>
        <translation>Bibliothekszeit</translation>
    </message>
    <message>
        <source>Memory layout</source>
        <translation>Speicherlayout</translation>
    </message>
    <message>
        <source>Next subtask</source>
        <translation>Nächste Teilaufgabe</translation>
    </message>
    <message>
        <source>No device, so kernels cannot run here: %1
You can still edit, compile and read studies.</source>
        <translation>Kein Gerät, daher laufen hier keine Kernel: %1
Sie können weiterhin bearbeiten, kompilieren und Studien lesen.</translation>
    </message>
    <message>
        <source>Not evaluated</source>
        <translation>Nicht ausgewertet</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>Optimizer</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>Plan</translation>
    </message>
    <message>
        <source>Plan again</source>
        <translation>Neu planen</translation>
    </message>
    <message>
        <source>Planner</source>
        <translation>Planner</translation>
    </message>
    <message>
        <source>PyTorch</source>
        <translation>PyTorch</translation>
    </message>
    <message>
        <source>Reflection</source>
        <translation>Reflexion</translation>
    </message>
    <message>
        <source>Reflector</source>
        <translation>Reflector</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>Abgewiesen</translation>
    </message>
    <message>
        <source>Round %1</source>
        <translation>Runde %1</translation>
    </message>
    <message>
        <source>Runtime error</source>
        <translation>Laufzeitfehler</translation>
    </message>
    <message>
        <source>Sample %1</source>
        <translation>Sample %1</translation>
    </message>
    <message>
        <source>Set aside</source>
        <translation>Zurückgestellt</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stopp</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>Gestoppt.</translation>
    </message>
    <message>
        <source>The reference</source>
        <translation>Die Referenz</translation>
    </message>
    <message>
        <source>The run failed.</source>
        <translation>Der Lauf ist fehlgeschlagen.</translation>
    </message>
    <message>
        <source>The task is unfit.</source>
        <translation>Die Aufgabe ist untauglich.</translation>
    </message>
    <message>
        <source>There is nothing left to try.</source>
        <translation>Es bleibt nichts mehr zu versuchen.</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>Zeitüberschreitung</translation>
    </message>
    <message>
        <source>Triton</source>
        <translation>Triton</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>Tuner</source>
        <translation>Tuner</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>Tuning</translation>
    </message>
    <message>
        <source>Unsupported</source>
        <translation>Nicht unterstützt</translation>
    </message>
    <message>
        <source>Verification</source>
        <translation>Verifikation</translation>
    </message>
    <message>
        <source>Verifier</source>
        <translation>Verifier</translation>
    </message>
    <message>
        <source>Vetoed</source>
        <translation>Abgelehnt</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>Waiting for a pasted reply.</source>
        <translation>Warten auf eine eingefügte Antwort.</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>Falsch</translation>
    </message>
    <message>
        <source>a pasted reply</source>
        <translation>eingefügte Antwort</translation>
    </message>
    <message>
        <source>about %1 tokens in, %2 out</source>
        <translation>etwa %1 Tokens ein, %2 aus</translation>
    </message>
    <message>
        <source>by %1</source>
        <translation>Autor: %1</translation>
    </message>
    <message>
        <source>cost %1</source>
        <translation>Kosten %1</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>aus %1</translation>
    </message>
    <message>
        <source>the built-in model</source>
        <translation>eingebautes Modell</translation>
    </message>
    <message>
        <source>the engineer</source>
        <translation>Ingenieur</translation>
    </message>
    <message>
        <source>the reference</source>
        <translation>Referenz</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::AccessChart</name>
    <message>
        <source>Banks. Each block is one word, and the words of one bank take turns.</source>
        <translation>Bänke. Jedes Kästchen ist ein Wort, und die Wörter einer Bank kommen nacheinander dran.</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>Lanes</translation>
    </message>
    <message>
        <source>One warp&apos;s lanes, and the memory that they want</source>
        <translation>Die Lanes eines Warps und der Speicher, den sie wollen</translation>
    </message>
    <message>
        <source>Sectors. Filled bytes are wanted, and hatched ones are moved for nothing.</source>
        <translation>Sektoren. Gefüllte Bytes werden gebraucht, schraffierte umsonst bewegt.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::AccessPanel</name>
    <message>
        <source>A GPU does not tell which addresses a warp uses. The emulator does, at the task&apos;s small size.</source>
        <translation>Eine GPU verrät nicht, welche Adressen ein Warp nutzt. Der Emulator schon, bei der kleinen Größe der Aufgabe.</translation>
    </message>
    <message>
        <source>Addresses come from the emulator, which runs CUDA. This candidate is Python.</source>
        <translation>Adressen liefert der Emulator, der CUDA ausführt. Dieser Kandidat ist Python.</translation>
    </message>
    <message>
        <source>Choose here, or put the cursor on a line of the source</source>
        <translation>Wählen Sie hier oder setzen Sie den Cursor auf eine Zeile des Quelltexts</translation>
    </message>
    <message>
        <source>Each load and store is shown here as one warp makes it, with its 32 lanes on sectors or banks, once the emulator has run the candidate.</source>
        <translation>Hier erscheint jeder Load und Store, wie ein Warp ihn ausführt, mit seinen 32 Lanes auf Sektoren oder Bänken, sobald der Emulator den Kandidaten ausgeführt hat.</translation>
    </message>
    <message>
        <source>Get accesses from the emulator</source>
        <translation>Zugriffe vom Emulator holen</translation>
    </message>
    <message>
        <source>Load or store</source>
        <translation>Load oder Store</translation>
    </message>
    <message>
        <source>On the emulator its verdict is %1. %2</source>
        <translation>Sein Urteil auf dem Emulator: %1. %2</translation>
    </message>
    <message>
        <source>Only a correct candidate is profiled.</source>
        <translation>Nur ein korrekter Kandidat wird profiliert.</translation>
    </message>
    <message>
        <source>Run this candidate on the emulator to see its addresses. The study is not changed.</source>
        <translation>Diesen Kandidaten auf dem Emulator ausführen, um seine Adressen zu sehen. Die Studie bleibt unverändert.</translation>
    </message>
    <message>
        <source>Running it on the emulator…</source>
        <translation>Läuft auf dem Emulator…</translation>
    </message>
    <message>
        <source>Stale: it is from before your edit.</source>
        <translation>Veraltet: stammt von vor Ihrer Änderung.</translation>
    </message>
    <message>
        <source>The emulator saw no load or store in its lines.</source>
        <translation>Der Emulator sah in seinen Zeilen keinen Load und keinen Store.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::AgentsPanel</name>
    <message>
        <source>A model&apos;s reply streams in here as it is written. The built-in model works by rules, so there is no reply behind its steps.</source>
        <translation>Die Antwort eines Modells erscheint hier, während sie entsteht. Das eingebaute Modell arbeitet nach Regeln; hinter seinen Schritten steht keine Antwort.</translation>
    </message>
    <message>
        <source>Calls under way</source>
        <translation>Laufende Aufrufe</translation>
    </message>
    <message>
        <source>Copy prompt</source>
        <translation>Prompt kopieren</translation>
    </message>
    <message>
        <source>Copy the prompt into a new chat, and paste the whole reply here.</source>
        <translation>Kopieren Sie den Prompt in einen neuen Chat und fügen Sie die ganze Antwort hier ein.</translation>
    </message>
    <message>
        <source>Copy the whole prompt</source>
        <translation>Den ganzen Prompt kopieren</translation>
    </message>
    <message>
        <source>Earlier call</source>
        <translation>Voriger Aufruf</translation>
    </message>
    <message>
        <source>Go on with the pasted reply</source>
        <translation>Mit der eingefügten Antwort fortfahren</translation>
    </message>
    <message>
        <source>Later call</source>
        <translation>Nächster Aufruf</translation>
    </message>
    <message>
        <source>No call to a model</source>
        <translation>Kein Modellaufruf</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>Prompt</translation>
    </message>
    <message>
        <source>Round %1 · %2, %3 · %4</source>
        <translation>Runde %1 · %2, %3 · %4</translation>
    </message>
    <message>
        <source>Send reply</source>
        <translation>Antwort senden</translation>
    </message>
    <message>
        <source>Show the call after, whether or not it made a step</source>
        <translation>Den folgenden Aufruf zeigen, ob er einen Schritt ergab oder nicht</translation>
    </message>
    <message>
        <source>Show the call before, whether or not it made a step</source>
        <translation>Den vorigen Aufruf zeigen, ob er einen Schritt ergab oder nicht</translation>
    </message>
    <message>
        <source>Show the prompt instead of the reply</source>
        <translation>Den Prompt statt der Antwort zeigen</translation>
    </message>
    <message>
        <source>The last reply could not be used: %1</source>
        <translation>Die letzte Antwort war unbrauchbar: %1</translation>
    </message>
    <message>
        <source>The prompt or the reply</source>
        <translation>Der Prompt oder die Antwort</translation>
    </message>
    <message>
        <source>The reply to send</source>
        <translation>Die zu sendende Antwort</translation>
    </message>
    <message>
        <source>This reply could not be used: %1</source>
        <translation>Diese Antwort war unbrauchbar: %1</translation>
    </message>
    <message>
        <source>unfinished</source>
        <translation>unvollendet</translation>
    </message>
    <message>
        <source>waits for your reply</source>
        <translation>wartet auf Ihre Antwort</translation>
    </message>
    <message>
        <source>writing…</source>
        <translation>schreibt…</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ArgumentsModel</name>
    <message>
        <source>A scalar&apos;s value. For an input: nothing for random values, one value, or a range such as 0..n.</source>
        <translation>Der Wert eines Skalars. Für eine Eingabe: nichts für Zufallswerte, ein Wert oder ein Bereich wie 0..n.</translation>
    </message>
    <message>
        <source>Argument</source>
        <translation>Argument</translation>
    </message>
    <message>
        <source>Extents from the outermost, such as: rows, cols + 1. A new name becomes a size.</source>
        <translation>Ausdehnungen von außen nach innen, etwa: rows, cols + 1. Ein neuer Name wird zu einer Größe.</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>Rolle</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Form</translation>
    </message>
    <message>
        <source>The type of one element.</source>
        <translation>Der Typ eines Elements.</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>in: only read. out: every element is written. inout: it starts with values, and is checked. scratch: never checked.</source>
        <translation>in: wird nur gelesen. out: jedes Element wird geschrieben. inout: beginnt mit Werten und wird geprüft. scratch: wird nie geprüft.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::AssemblyPanel</name>
    <message>
        <source>Both</source>
        <translation>Beide</translation>
    </message>
    <message>
        <source>Compile the text in the editor and show its instructions</source>
        <translation>Den Text im Editor kompilieren und seine Instruktionen zeigen</translation>
    </message>
    <message>
        <source>Compiled by %1.</source>
        <translation>Kompiliert mit %1.</translation>
    </message>
    <message>
        <source>Compiling…</source>
        <translation>Wird kompiliert…</translation>
    </message>
    <message>
        <source>Compiling… These instructions are of an earlier text.</source>
        <translation>Wird kompiliert… Diese Instruktionen gehören zu einem früheren Text.</translation>
    </message>
    <message>
        <source>Kind of instructions</source>
        <translation>Art der Instruktionen</translation>
    </message>
    <message>
        <source>List again</source>
        <translation>Neu auflisten</translation>
    </message>
    <message>
        <source>Run it and show</source>
        <translation>Ausführen und zeigen</translation>
    </message>
    <message>
        <source>SASS is what the GPU runs. PTX is the compiler&apos;s step before it, and what the emulator runs.</source>
        <translation>SASS ist, was die GPU ausführt. PTX ist die Stufe des Compilers davor und das, was der Emulator ausführt.</translation>
    </message>
    <message>
        <source>Show PTX and SASS</source>
        <translation>PTX und SASS zeigen</translation>
    </message>
    <message>
        <source>The instructions that the compiler makes of the source are shown here, each in the colour of its line. That needs no GPU, and runs nothing.</source>
        <translation>Hier erscheinen die Instruktionen, die der Compiler aus dem Quelltext macht, jede in der Farbe ihrer Zeile. Das braucht keine GPU und führt nichts aus.</translation>
    </message>
    <message>
        <source>The source has no device code.</source>
        <translation>Der Quelltext enthält keinen Gerätecode.</translation>
    </message>
    <message>
        <source>Triton compiles a kernel when it is called, so this Python has to run once.</source>
        <translation>Triton kompiliert einen Kernel erst beim Aufruf, daher muss dieses Python einmal laufen.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>Ausblenden</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::CandidatesPanel</name>
    <message>
        <source>Baseline</source>
        <translation>Basis</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>Bester</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>Kandidaten</translation>
    </message>
    <message>
        <source>Follow newest</source>
        <translation>Folgen</translation>
    </message>
    <message>
        <source>Pin this candidate, so that every panel compares with it</source>
        <translation>Diesen Kandidaten anheften, damit jeder Bereich mit ihm vergleicht</translation>
    </message>
    <message>
        <source>Select each new candidate as it arrives</source>
        <translation>Jeden neuen Kandidaten auswählen, sobald er eintrifft</translation>
    </message>
    <message>
        <source>Select the fastest correct candidate</source>
        <translation>Den schnellsten korrekten Kandidaten auswählen</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::CodeEditor</name>
    <message>
        <source>error: %1</source>
        <translation>Fehler: %1</translation>
    </message>
    <message>
        <source>warning: %1</source>
        <translation>Warnung: %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ComparePanel</name>
    <message>
        <source>%1 %</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 unter %2</translation>
    </message>
    <message>
        <source>%1 pts</source>
        <translation>%1 Pp.</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>Compare them the other way round</source>
        <translation>Andersherum vergleichen</translation>
    </message>
    <message>
        <source>Counters are of each candidate&apos;s slowest kernel. ✓ is usually better, and ✗ worse.</source>
        <translation>Die Zähler gelten für den langsamsten Kernel jedes Kandidaten. ✓ ist meist besser, ✗ schlechter.</translation>
    </message>
    <message>
        <source>Estimated: %1</source>
        <translation>Geschätzt: %1</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>From %1 to %2</source>
        <translation>Von %1 zu %2</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>Kennzahl</translation>
    </message>
    <message>
        <source>Neither candidate has numbers on this device.</source>
        <translation>Keiner der Kandidaten hat Zahlen auf diesem Gerät.</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>Zahlen</translation>
    </message>
    <message>
        <source>Select any other candidate to compare its source, its time and its counters with this one&apos;s.</source>
        <translation>Wählen Sie einen anderen Kandidaten, um Quelltext, Zeit und Zähler mit diesem zu vergleichen.</translation>
    </message>
    <message>
        <source>Swap</source>
        <translation>Tauschen</translation>
    </message>
    <message>
        <source>The baseline is %1</source>
        <translation>Vergleichsbasis: %1</translation>
    </message>
    <message>
        <source>The candidate to compare with. It becomes the baseline of every panel.</source>
        <translation>Der Kandidat, mit dem verglichen wird. Er wird zur Basis aller Bereiche.</translation>
    </message>
    <message>
        <source>The candidate to compare. It becomes the selected one.</source>
        <translation>Der zu vergleichende Kandidat. Er wird ausgewählt.</translation>
    </message>
    <message>
        <source>The numbers of the two candidates</source>
        <translation>Die Zahlen der beiden Kandidaten</translation>
    </message>
    <message>
        <source>To</source>
        <translation>Zu</translation>
    </message>
    <message>
        <source>What to compare</source>
        <translation>Was verglichen wird</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::CountersPanel</name>
    <message>
        <source>Changes, and the ticks on the bars, are from this candidate.</source>
        <translation>Die Änderungen und die Marken auf den Balken beziehen sich auf diesen Kandidaten.</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>Instruktionen</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>More counters</source>
        <translation>Weitere Zähler</translation>
    </message>
    <message>
        <source>Speed of light</source>
        <translation>Speed of Light</translation>
    </message>
    <message>
        <source>Warp stalls</source>
        <translation>Warp-Stalls</translation>
    </message>
    <message>
        <source>against %1</source>
        <translation>gegenüber %1</translation>
    </message>
    <message>
        <source>not in %1</source>
        <translation>nicht in %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::DevicesPage</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>&amp;Python, for PyTorch and Triton tasks</source>
        <translation>&amp;Python, für PyTorch- und Triton-Aufgaben</translation>
    </message>
    <message>
        <source>&amp;Test them</source>
        <translation>&amp;Testen</translation>
    </message>
    <message>
        <source>A GPU if there is one; otherwise the emulator</source>
        <translation>Eine GPU, falls vorhanden; sonst der Emulator</translation>
    </message>
    <message>
        <source>An emulated GPU checks and counts on the CPU, and estimates times.</source>
        <translation>Eine emulierte GPU prüft und zählt auf der CPU und schätzt Zeiten.</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>Architektur</translation>
    </message>
    <message>
        <source>Asking Python, which takes some seconds…</source>
        <translation>Python wird befragt; das dauert einige Sekunden…</translation>
    </message>
    <message>
        <source>C&amp;heck it</source>
        <translation>P&amp;rüfen</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Find one that has PyTorch</source>
        <translation>Eines mit PyTorch suchen</translation>
    </message>
    <message>
        <source>Looking for devices…</source>
        <translation>Geräte werden gesucht…</translation>
    </message>
    <message>
        <source>Name an interpreter or a virtual environment, and check what it has.</source>
        <translation>Nennen Sie einen Interpreter oder eine virtuelle Umgebung und prüfen Sie, was vorhanden ist.</translation>
    </message>
    <message>
        <source>No GPU was found. An emulated one checks and counts on the CPU, and estimates times.</source>
        <translation>Keine GPU gefunden. Eine emulierte prüft und zählt auf der CPU und schätzt Zeiten.</translation>
    </message>
    <message>
        <source>Not found now</source>
        <translation>Derzeit nicht gefunden</translation>
    </message>
    <message>
        <source>Or &amp;several, here, over ssh or under Slurm</source>
        <translation>Oder &amp;mehrere: hier, über ssh oder unter Slurm</translation>
    </message>
    <message>
        <source>SMs</source>
        <translation>SMs</translation>
    </message>
    <message>
        <source>Test it below</source>
        <translation>Unten testen</translation>
    </message>
    <message>
        <source>The de&amp;fault device, for what you open next</source>
        <translation>&amp;Standardgerät für alles, was Sie als Nächstes öffnen</translation>
    </message>
    <message>
        <source>The default device</source>
        <translation>Das Standardgerät</translation>
    </message>
    <message>
        <source>The devices are not changed: %1</source>
        <translation>Die Geräte bleiben unverändert: %1</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>Zeiten</translation>
    </message>
    <message>
        <source>What it is</source>
        <translation>Was es ist</translation>
    </message>
    <message>
        <source>What that Python has</source>
        <translation>Was dieses Python hat</translation>
    </message>
    <message>
        <source>What the test found</source>
        <translation>Was der Test ergab</translation>
    </message>
    <message>
        <source>auto, gpu, gpu:N, emulator, emulator:NAME, ssh://HOST or slurm. For several workers, part the devices with semicolons.</source>
        <translation>auto, gpu, gpu:N, emulator, emulator:NAME, ssh://HOST oder slurm. Für mehrere Worker trennen Sie die Geräte mit Semikolons.</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>geschätzt</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>gemessen</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::DiffView</name>
    <message>
        <source>    ⋯ %1 unchanged lines</source>
        <translation>    ⋯ %1 unveränderte Zeilen</translation>
    </message>
    <message>
        <source>Changes from the parent</source>
        <translation>Änderungen gegenüber dem Vorgänger</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Docks</name>
    <message>
        <source>&amp;Close this panel</source>
        <translation>Diesen Bereich s&amp;chließen</translation>
    </message>
    <message>
        <source>&amp;Float or dock this panel</source>
        <translation>Diesen Bereich l&amp;ösen oder andocken</translation>
    </message>
    <message>
        <source>&amp;Maximise this panel</source>
        <translation>Diesen Bereich &amp;maximieren</translation>
    </message>
    <message>
        <source>&amp;Next panel</source>
        <translation>&amp;Nächster Bereich</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>&amp;Bereiche</translation>
    </message>
    <message>
        <source>Layout for &amp;tuning</source>
        <translation>Anordnung zum &amp;Tuning</translation>
    </message>
    <message>
        <source>Layout for learnin&amp;g</source>
        <translation>Anordnung zum &amp;Lernen</translation>
    </message>
    <message>
        <source>Layout for re&amp;viewing</source>
        <translation>Anordnung zum &amp;Review</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>Bereiche</translation>
    </message>
    <message>
        <source>Previ&amp;ous panel</source>
        <translation>&amp;Voriger Bereich</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Drafts</name>
    <message>
        <source>What you type will not survive a crash: %1</source>
        <translation>Ihre Eingaben überstehen keinen Absturz: %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::EditorPanel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Add this text to the study, then check, time and profile it</source>
        <translation>Diesen Text in die Studie aufnehmen, dann prüfen, messen und profilieren</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>Kompilieren</translation>
    </message>
    <message>
        <source>Compile this text and show the compiler&apos;s messages</source>
        <translation>Diesen Text kompilieren und die Meldungen des Compilers zeigen</translation>
    </message>
    <message>
        <source>Compiling…</source>
        <translation>Wird kompiliert…</translation>
    </message>
    <message>
        <source>Discard edits</source>
        <translation>Verwerfen</translation>
    </message>
    <message>
        <source>Evaluate</source>
        <translation>Auswerten</translation>
    </message>
    <message>
        <source>Find and replace</source>
        <translation>Suchen und ersetzen</translation>
    </message>
    <message>
        <source>Find in the source</source>
        <translation>Im Quelltext suchen</translation>
    </message>
    <message>
        <source>Find next</source>
        <translation>Weitersuchen</translation>
    </message>
    <message>
        <source>Find previous</source>
        <translation>Rückwärts suchen</translation>
    </message>
    <message>
        <source>Find the next one</source>
        <translation>Den nächsten Treffer suchen</translation>
    </message>
    <message>
        <source>Find the one before</source>
        <translation>Den vorigen Treffer suchen</translation>
    </message>
    <message>
        <source>Find…</source>
        <translation>Suchen…</translation>
    </message>
    <message>
        <source>Go back to the candidate&apos;s own text; Undo brings your edits back</source>
        <translation>Zum Text des Kandidaten zurückkehren; Rückgängig holt Ihre Änderungen wieder</translation>
    </message>
    <message>
        <source>It compiles, with warnings.</source>
        <translation>Es kompiliert, mit Warnungen.</translation>
    </message>
    <message>
        <source>It compiles.</source>
        <translation>Es kompiliert.</translation>
    </message>
    <message>
        <source>Replace…</source>
        <translation>Ersetzen…</translation>
    </message>
    <message>
        <source>Show edits that you have not evaluated</source>
        <translation>Änderungen zeigen, die Sie noch nicht ausgewertet haben</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelltext</translation>
    </message>
    <message>
        <source>Source of %1</source>
        <translation>Quelltext: %1</translation>
    </message>
    <message>
        <source>The text changed while it compiled. Compile it again.</source>
        <translation>Der Text wurde während des Kompilierens geändert. Kompilieren Sie ihn erneut.</translation>
    </message>
    <message>
        <source>Your edit of %1</source>
        <translation>Ihre Änderung an %1</translation>
    </message>
    <message>
        <source>Your edit of %1, not evaluated</source>
        <translation>Ihre Änderung an %1, nicht ausgewertet</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::EntryList</name>
    <message>
        <source>A pinned entry is offered to every prompt, and is never evicted</source>
        <translation>Ein angehefteter Eintrag wird jedem Prompt angeboten und nie verdrängt</translation>
    </message>
    <message>
        <source>Bring this bundled entry back</source>
        <translation>Diesen mitgelieferten Eintrag zurückholen</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Delete an entry</source>
        <translation>Eintrag löschen</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>Gelöscht</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>Dokument</translation>
    </message>
    <message>
        <source>Erase “%1” from the memory of every study? This cannot be undone.</source>
        <translation>„%1“ aus dem Gedächtnis aller Studien löschen? Das lässt sich nicht rückgängig machen.</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>Belege</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>Beispiel</translation>
    </message>
    <message>
        <source>Gone</source>
        <translation>Entfernt</translation>
    </message>
    <message>
        <source>Hardware</source>
        <translation>Hardware</translation>
    </message>
    <message>
        <source>Keep this entry out of every later prompt</source>
        <translation>Diesen Eintrag aus allen späteren Prompts heraushalten</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>Erfahrung</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>Jetzt</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>Anheften</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>Angeheftet</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Wiederherstellen</translation>
    </message>
    <message>
        <source>The entry&apos;s text</source>
        <translation>Der Text des Eintrags</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>Lösen</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::FindBar</name>
    <message>
        <source>Case</source>
        <translation>Groß/klein</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Find the next one</source>
        <translation>Den nächsten Treffer suchen</translation>
    </message>
    <message>
        <source>Find the one before</source>
        <translation>Den vorigen Treffer suchen</translation>
    </message>
    <message>
        <source>Go back to the source</source>
        <translation>Zurück zum Quelltext</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>Weiter</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>Nicht gefunden</translation>
    </message>
    <message>
        <source>One Undo takes it all back</source>
        <translation>Einmal Rückgängig nimmt alles zurück</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>Ersetzen</translation>
    </message>
    <message>
        <source>Replace all</source>
        <translation>Alle ersetzen</translation>
    </message>
    <message>
        <source>Replace this one, and find the next</source>
        <translation>Diesen Treffer ersetzen und den nächsten suchen</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>Ersetzen durch</translation>
    </message>
    <message>
        <source>Replaced: %1</source>
        <translation>Ersetzt: %1</translation>
    </message>
    <message>
        <source>Whole words</source>
        <translation>Ganze Wörter</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::FindingsList</name>
    <message>
        <source>Compiler</source>
        <translation>Compiler</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>Zähler</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Models&apos; keys</source>
        <translation>Modellschlüssel</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>Komponente</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>Vorhanden</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>Sandbox</translation>
    </message>
    <message>
        <source>no</source>
        <translation>nein</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::GoalView</name>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>Goal</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>Met</source>
        <translation>Erreicht</translation>
    </message>
    <message>
        <source>Not measured</source>
        <translation>Nicht gemessen</translation>
    </message>
    <message>
        <source>Not met</source>
        <translation>Nicht erreicht</translation>
    </message>
    <message>
        <source>The output is correct</source>
        <translation>Die Ausgabe ist korrekt</translation>
    </message>
    <message>
        <source>Wanted</source>
        <translation>Soll</translation>
    </message>
    <message>
        <source>Yours</source>
        <translation>Ist</translation>
    </message>
    <message>
        <source>no</source>
        <translation>nein</translation>
    </message>
    <message>
        <source>not counted</source>
        <translation>nicht gezählt</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::HeatBar</name>
    <message>
        <source>Counted by the emulator.</source>
        <translation>Vom Emulator gezählt.</translation>
    </message>
    <message>
        <source>Go to the hottest line, and from there to the next hottest</source>
        <translation>Zur heißesten Zeile gehen und von dort zur nächstheißen</translation>
    </message>
    <message>
        <source>Heat</source>
        <translation>Heatmap</translation>
    </message>
    <message>
        <source>Hottest line</source>
        <translation>Heißeste Zeile</translation>
    </message>
    <message>
        <source>Measured on the GPU.</source>
        <translation>Auf der GPU gemessen.</translation>
    </message>
    <message>
        <source>Method: %1.</source>
        <translation>Methode: %1.</translation>
    </message>
    <message>
        <source>Stale: it is from before your edit.</source>
        <translation>Veraltet: stammt von vor Ihrer Änderung.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::HintDialog</name>
    <message>
        <source>&amp;Send</source>
        <translation>&amp;Senden</translation>
    </message>
    <message>
        <source>&amp;Withdraw</source>
        <translation>&amp;Zurückziehen</translation>
    </message>
    <message>
        <source>A hint for the agents</source>
        <translation>Ein Hinweis für die Agenten</translation>
    </message>
    <message>
        <source>A hint goes into every prompt from the next one on, under any strategy, until you withdraw it.</source>
        <translation>Ein Hinweis kommt vom nächsten an in jeden Prompt, bei jeder Strategie, bis Sie ihn zurückziehen.</translation>
    </message>
    <message>
        <source>Hints that stand</source>
        <translation>Geltende Hinweise</translation>
    </message>
    <message>
        <source>In Triton it knows the names of constants, and the words tile, warps and stages.</source>
        <translation>In Triton kennt es die Namen von Konstanten und die Wörter tile, warps und stages.</translation>
    </message>
    <message>
        <source>It finds none here, so this hint changes nothing for it.</source>
        <translation>Hier findet es keine, daher ändert dieser Hinweis für es nichts.</translation>
    </message>
    <message>
        <source>Later: %1.</source>
        <translation>Später: %1.</translation>
    </message>
    <message>
        <source>Sooner, where a rewrite fits: %1.</source>
        <translation>Früher, wo eine Umformung passt: %1.</translation>
    </message>
    <message>
        <source>Stage a tile in shared memory. Do not unroll.</source>
        <translation>Zum Beispiel: Stage a tile in shared memory. Do not unroll.</translation>
    </message>
    <message>
        <source>The built-in model cannot understand a hint. It looks for key words, which only change the order in which it tries its rewrites.</source>
        <translation>Das eingebaute Modell versteht keinen Hinweis. Es sucht nach englischen Stichwörtern, die nur ändern, in welcher Reihenfolge es seine Umformungen probiert.</translation>
    </message>
    <message>
        <source>The hint</source>
        <translation>Der Hinweis</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::HistoryPanel</name>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Failed: its candidate did not pass.
Regressed: it is slower than its parent, beyond the noise.
Suspect: it was rejected, or a warning casts doubt on its time.</source>
        <translation>Fehlgeschlagen: Der Kandidat hat nicht bestanden.
Verschlechtert: Er ist über das Rauschen hinaus langsamer als sein Vorgänger.
Verdächtig: Er wurde abgewiesen, oder eine Warnung stellt seine Zeit in Frage.</translation>
    </message>
    <message>
        <source>Go to the step after</source>
        <translation>Zum folgenden Schritt gehen</translation>
    </message>
    <message>
        <source>Go to the step before</source>
        <translation>Zum vorigen Schritt gehen</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>Weiter</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>Nächster Schritt</translation>
    </message>
    <message>
        <source>No step is of this kind.</source>
        <translation>Kein Schritt ist von dieser Art.</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>Voriger Schritt</translation>
    </message>
    <message>
        <source>Regressed</source>
        <translation>Verschlechtert</translation>
    </message>
    <message>
        <source>Round %1: %2</source>
        <translation>Runde %1: %2</translation>
    </message>
    <message>
        <source>Rounds that made no candidate: %1</source>
        <translation>Runden ohne Kandidaten: %1</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Suspect</source>
        <translation>Verdächtig</translation>
    </message>
    <message>
        <source>The agents&apos; plans, advice and code are listed here.</source>
        <translation>Hier stehen die Pläne, Empfehlungen und der Code der Agenten.</translation>
    </message>
    <message>
        <source>Vetoed</source>
        <translation>Abgelehnt</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>Which steps to list</source>
        <translation>Welche Schritte gezeigt werden</translation>
    </message>
    <message>
        <source>With notes</source>
        <translation>Mit Notizen</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::JudgePanel</name>
    <message>
        <source>Advice and plans predict which counters will move. Each prediction is listed here beside what was then measured.</source>
        <translation>Empfehlungen und Pläne sagen voraus, welche Zähler sich bewegen. Jede Vorhersage steht hier neben dem, was dann gemessen wurde.</translation>
    </message>
    <message>
        <source>Before → after</source>
        <translation>Vorher → nachher</translation>
    </message>
    <message>
        <source>By %1: %2 of %3 right.</source>
        <translation>%1: %2 von %3 richtig.</translation>
    </message>
    <message>
        <source>Checking the advice…</source>
        <translation>Empfehlungen werden geprüft…</translation>
    </message>
    <message>
        <source>Claim</source>
        <translation>Aussage</translation>
    </message>
    <message>
        <source>None of this study&apos;s advice makes a prediction.</source>
        <translation>Keine Empfehlung dieser Studie macht eine Vorhersage.</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Ausgang</translation>
    </message>
    <message>
        <source>Predictions and flagged figures</source>
        <translation>Vorhersagen und beanstandete Zahlen</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>Runde</translation>
    </message>
    <message>
        <source>The advice could not be checked</source>
        <translation>Die Empfehlungen konnten nicht geprüft werden</translation>
    </message>
    <message>
        <source>⚠ Not held</source>
        <translation>⚠ Nicht belegt</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::KernelChoice</name>
    <message>
        <source>%1
Grid: %2
Block: %3</source>
        <translation>%1
Grid: %2
Block: %3</translation>
    </message>
    <message>
        <source>Hardware counters could not be read: %1</source>
        <translation>Die Hardwarezähler konnten nicht gelesen werden: %1</translation>
    </message>
    <message>
        <source>No counters were collected for this candidate.</source>
        <translation>Für diesen Kandidaten wurden keine Zähler erfasst.</translation>
    </message>
    <message>
        <source>No counters: only correct candidates are profiled.</source>
        <translation>Keine Zähler: Nur korrekte Kandidaten werden profiliert.</translation>
    </message>
    <message>
        <source>The counters come last, after the check and the timing.</source>
        <translation>Die Zähler kommen zuletzt, nach Prüfung und Zeitmessung.</translation>
    </message>
    <message>
        <source>The counters come with the evaluation.</source>
        <translation>Die Zähler kommen mit der Auswertung.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::LanguageMenu</name>
    <message>
        <source>L&amp;anguage</source>
        <extracomment>Keep the English word beside yours, for those who cannot read the present language.</extracomment>
        <translation>&amp;Sprache (Language)</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Sprache</translation>
    </message>
    <message>
        <source>The &amp;desktop&apos;s language</source>
        <translation>Sprache des &amp;Desktops</translation>
    </message>
    <message>
        <source>The choice could not be saved in %1. Start Warpsmith with --ui-language instead.</source>
        <translation>Die Wahl konnte nicht in %1 gespeichert werden. Starten Sie Warpsmith stattdessen mit --ui-language.</translation>
    </message>
    <message>
        <source>The language changes when you next start Warpsmith.</source>
        <translation>Die Sprache wechselt beim nächsten Start von Warpsmith.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::LessonList</name>
    <message>
        <source>Add a folder…</source>
        <translation>Ordner hinzufügen…</translation>
    </message>
    <message>
        <source>Begin all lessons anew</source>
        <translation>Alle Lektionen neu beginnen</translation>
    </message>
    <message>
        <source>Begin the selected lesson with its starting kernel</source>
        <translation>Die ausgewählte Lektion mit ihrem Startkernel beginnen</translation>
    </message>
    <message>
        <source>Begun</source>
        <translation>Begonnen</translation>
    </message>
    <message>
        <source>Choose a folder for your own lessons</source>
        <translation>Ordner für eigene Lektionen wählen</translation>
    </message>
    <message>
        <source>Choose a folder of lessons</source>
        <translation>Ordner mit Lektionen wählen</translation>
    </message>
    <message>
        <source>Copy the selected lesson&apos;s files into a folder of your own</source>
        <translation>Die Dateien der ausgewählten Lektion in einen eigenen Ordner kopieren</translation>
    </message>
    <message>
        <source>Copy this lesson to change it…</source>
        <translation>Lektion zum Ändern kopieren…</translation>
    </message>
    <message>
        <source>Faulty</source>
        <translation>Fehlerhaft</translation>
    </message>
    <message>
        <source>Forget my progress</source>
        <translation>Meinen Fortschritt vergessen</translation>
    </message>
    <message>
        <source>Forget my progress…</source>
        <translation>Meinen Fortschritt vergessen…</translation>
    </message>
    <message>
        <source>Forget which goals you have met, the hints that you have seen, and your tally as the Judge? Your studies stay.</source>
        <translation>Erreichte Ziele, gesehene Hinweise und Ihren Punktestand als Judge vergessen? Ihre Studien bleiben erhalten.</translation>
    </message>
    <message>
        <source>Its files stay where they are</source>
        <translation>Seine Dateien bleiben, wo sie sind</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>Lektionen</translation>
    </message>
    <message>
        <source>List a teacher&apos;s own lessons here</source>
        <translation>Eigene Lektionen einer Lehrkraft hier auflisten</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Mehr</translation>
    </message>
    <message>
        <source>Open the lesson</source>
        <translation>Lektion öffnen</translation>
    </message>
    <message>
        <source>Take this folder off the list</source>
        <translation>Diesen Ordner aus der Liste nehmen</translation>
    </message>
    <message>
        <source>The copy is in %1. Change its files in any editor, then open it here.</source>
        <translation>Die Kopie liegt in %1. Ändern Sie ihre Dateien in einem beliebigen Editor und öffnen Sie sie dann hier.</translation>
    </message>
    <message>
        <source>✓ Met</source>
        <translation>✓ Erreicht</translation>
    </message>
    <message>
        <source>✓ Met, with the answer</source>
        <translation>✓ Erreicht, mit Lösung</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::LessonPanel</name>
    <message>
        <source>A GPU cannot check this goal. Evaluate it on the emulator.</source>
        <translation>Eine GPU kann dieses Ziel nicht prüfen. Werten Sie auf dem Emulator aus.</translation>
    </message>
    <message>
        <source>Add the answer as a candidate, to compare its counters with yours</source>
        <translation>Die Lösung als Kandidaten hinzufügen, um ihre Zähler mit Ihren zu vergleichen</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>Lösung</translation>
    </message>
    <message>
        <source>Evaluate the answer</source>
        <translation>Lösung auswerten</translation>
    </message>
    <message>
        <source>Hint %1 of %2</source>
        <translation>Hinweis %1 von %2</translation>
    </message>
    <message>
        <source>It compiles, but there is no device to run it on. Choose the emulator in the settings.</source>
        <translation>Es kompiliert, aber es gibt kein Gerät zum Ausführen. Wählen Sie in den Einstellungen den Emulator.</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>Wird gemessen…</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>Nächste Lektion</translation>
    </message>
    <message>
        <source>Not every counter that the goal needs was read. The Verdict panel says why.</source>
        <translation>Nicht jeder Zähler, den das Ziel braucht, wurde gelesen. Der Bereich Urteil nennt den Grund.</translation>
    </message>
    <message>
        <source>Not yet. Change the source, and evaluate it again (F6).</source>
        <translation>Noch nicht. Ändern Sie den Quelltext und werten Sie erneut aus (F6).</translation>
    </message>
    <message>
        <source>Not yet: it did not pass. The Verdict panel says why.</source>
        <translation>Noch nicht: Er hat nicht bestanden. Der Bereich Urteil nennt den Grund.</translation>
    </message>
    <message>
        <source>Press Evaluate (F6) to measure this kernel.</source>
        <translation>Wählen Sie Auswerten (F6), um diesen Kernel zu messen.</translation>
    </message>
    <message>
        <source>Show the answer before you have met the goal?</source>
        <translation>Die Lösung zeigen, bevor Sie das Ziel erreicht haben?</translation>
    </message>
    <message>
        <source>Show the lesson&apos;s own answer, and why it works</source>
        <translation>Die Lösung der Lektion zeigen und warum sie funktioniert</translation>
    </message>
    <message>
        <source>Show the next hint</source>
        <translation>Den nächsten Hinweis zeigen</translation>
    </message>
    <message>
        <source>The goal is met, as counted by the emulator.</source>
        <translation>Das Ziel ist erreicht, nach Zählung des Emulators.</translation>
    </message>
    <message>
        <source>The goal is met, as measured on the GPU.</source>
        <translation>Das Ziel ist erreicht, gemessen auf der GPU.</translation>
    </message>
    <message>
        <source>The lesson in this study cannot be read: %1</source>
        <translation>Die Lektion in dieser Studie ist nicht lesbar: %1</translation>
    </message>
    <message>
        <source>The lesson&apos;s text</source>
        <translation>Der Text der Lektion</translation>
    </message>
    <message>
        <source>This lesson runs on the emulator, because a GPU cannot check its goal.</source>
        <translation>Diese Lektion läuft auf dem Emulator, weil eine GPU ihr Ziel nicht prüfen kann.</translation>
    </message>
    <message>
        <source>This lesson runs on the emulator, because this GPU&apos;s counters cannot be read.</source>
        <translation>Diese Lektion läuft auf dem Emulator, weil die Zähler dieser GPU nicht lesbar sind.</translation>
    </message>
    <message>
        <source>This study is not a lesson. The start page (Ctrl+W) lists the lessons.</source>
        <translation>Diese Studie ist keine Lektion. Die Startseite (Strg+W) listet die Lektionen auf.</translation>
    </message>
    <message>
        <source>Your edit is not measured yet. Evaluate it (F6).</source>
        <translation>Ihre Änderung ist noch nicht gemessen. Werten Sie sie aus (F6).</translation>
    </message>
    <message>
        <source>Your progress is not being kept: %1</source>
        <translation>Ihr Fortschritt wird nicht gespeichert: %1</translation>
    </message>
    <message>
        <source>model-translated</source>
        <translation>von einem Modell übersetzt</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ListingModel</name>
    <message>
        <source>Instruction</source>
        <translation>Instruktion</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MachineView</name>
    <message>
        <source>From the window&apos;s settings.</source>
        <translation>Aus den Einstellungen des Fensters.</translation>
    </message>
    <message>
        <source>Kernels run on these devices, once there is work: %1. This machine itself has:</source>
        <translation>Sobald es Arbeit gibt, laufen Kernel auf diesen Geräten: %1. Dieser Rechner selbst hat:</translation>
    </message>
    <message>
        <source>Looking for a device…</source>
        <translation>Gerät wird gesucht…</translation>
    </message>
    <message>
        <source>Only a hosted model needs one: see Models and devices.</source>
        <translation>Nur ein gehostetes Modell braucht einen: siehe Modelle und Geräte.</translation>
    </message>
    <message>
        <source>What this machine has and lacks</source>
        <translation>Was dieser Rechner hat und was ihm fehlt</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MainWindow</name>
    <message>
        <source>%1 – Warpsmith</source>
        <translation>%1 – Warpsmith</translation>
    </message>
    <message>
        <source>&amp;Export the best candidate…</source>
        <translation>Besten Kandidaten &amp;exportieren…</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>&amp;Hell</translation>
    </message>
    <message>
        <source>&amp;New task from your own file…</source>
        <translation>&amp;Neue Aufgabe aus eigener Datei…</translation>
    </message>
    <message>
        <source>&amp;Open a study…</source>
        <translation>Studie ö&amp;ffnen…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Beenden</translation>
    </message>
    <message>
        <source>&amp;Reset the layout</source>
        <translation>Anordnung &amp;zurücksetzen</translation>
    </message>
    <message>
        <source>&amp;Save the source as…</source>
        <translation>Quelltext &amp;speichern unter…</translation>
    </message>
    <message>
        <source>&amp;Study</source>
        <translation>&amp;Studie</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>A newer Warpsmith wrote %1, so the layout, the theme and the recent studies in it are neither used nor changed.</source>
        <translation>%1 stammt von einem neueren Warpsmith. Anordnung, Farbschema und letzte Studien darin werden daher weder verwendet noch geändert.</translation>
    </message>
    <message>
        <source>A recorded study: %1. Measured on %2. Replies by %3. To go on with it makes a copy.</source>
        <translation>Eine aufgezeichnete Studie: %1. Gemessen auf %2. Antworten: %3. Beim Fortsetzen entsteht eine Kopie.</translation>
    </message>
    <message>
        <source>Choose your CUDA or PyTorch file</source>
        <translation>CUDA- oder PyTorch-Datei wählen</translation>
    </message>
    <message>
        <source>Close, and go &amp;back to the start page</source>
        <translation>Schließen und &amp;zurück zur Startseite</translation>
    </message>
    <message>
        <source>Dar&amp;k</source>
        <translation>Dun&amp;kel</translation>
    </message>
    <message>
        <source>Export the selected &amp;candidate…</source>
        <translation>Ausgewählten &amp;Kandidaten exportieren…</translation>
    </message>
    <message>
        <source>Kernels and models (*.cu *.cuh *.py)</source>
        <translation>Kernel und Modelle (*.cu *.cuh *.py)</translation>
    </message>
    <message>
        <source>Models and &amp;devices…</source>
        <translation>&amp;Modelle und Geräte…</translation>
    </message>
    <message>
        <source>Open a &amp;task folder…</source>
        <translation>Aufgaben&amp;ordner öffnen…</translation>
    </message>
    <message>
        <source>Open a KernelBench, TritonBench or described task</source>
        <translation>KernelBench-, TritonBench- oder beschriebene Aufgabe öffnen</translation>
    </message>
    <message>
        <source>Open a folder with a task.toml</source>
        <translation>Ordner mit einer task.toml öffnen</translation>
    </message>
    <message>
        <source>Open a study</source>
        <translation>Studie öffnen</translation>
    </message>
    <message>
        <source>Open a tas&amp;k file…</source>
        <translation>Aufgaben&amp;datei öffnen…</translation>
    </message>
    <message>
        <source>Opening %1…</source>
        <translation>%1 wird geöffnet…</translation>
    </message>
    <message>
        <source>Some text that you typed is not in the study. Discard it?</source>
        <translation>Ein Teil Ihrer Eingaben ist nicht in der Studie. Verwerfen?</translation>
    </message>
    <message>
        <source>Studies (*.warp);;All files (*)</source>
        <translation>Studien (*.warp);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Tasks (*.py *.md *.txt *.toml);;All files (*)</source>
        <translation>Aufgaben (*.py *.md *.txt *.toml);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>The &amp;desktop&apos;s colours</source>
        <translation>Farben des &amp;Desktops</translation>
    </message>
    <message>
        <source>The agents&apos; &amp;memory…</source>
        <translation>&amp;Gedächtnis der Agenten…</translation>
    </message>
    <message>
        <source>The keychain did not give the key for %1: %2</source>
        <translation>Der Schlüsselbund hat den Schlüssel für %1 nicht herausgegeben: %2</translation>
    </message>
    <message>
        <source>Unsaved text</source>
        <translation>Nicht gespeicherter Text</translation>
    </message>
    <message>
        <source>Warpsmith</source>
        <translation>Warpsmith</translation>
    </message>
    <message>
        <source>Your copy of a recorded study: %1. The recorded part was measured on %2, with replies by %3.</source>
        <translation>Ihre Kopie einer aufgezeichneten Studie: %1. Der aufgezeichnete Teil wurde auf %2 gemessen. Antworten: %3.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MemoryChart</name>
    <message>
        <source>Counted at the task&apos;s emulated size. Loads point left. Shared traffic is in wavefronts.</source>
        <translation>Bei der emulierten Größe gezählt. Loads zeigen nach links. Shared-Verkehr in Wavefronts.</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>DRAM</translation>
    </message>
    <message>
        <source>Global</source>
        <translation>Global</translation>
    </message>
    <message>
        <source>L1 cache</source>
        <translation>L1</translation>
    </message>
    <message>
        <source>L2 cache</source>
        <translation>L2</translation>
    </message>
    <message>
        <source>Memory chart</source>
        <translation>Speicherdiagramm</translation>
    </message>
    <message>
        <source>Shared</source>
        <translation>Shared</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>Shared Memory</translation>
    </message>
    <message>
        <source>The kernel&apos;s loads point left, and its stores right. Shared traffic is in wavefronts.</source>
        <translation>Die Loads des Kernels zeigen nach links, seine Stores nach rechts. Shared-Verkehr ist in Wavefronts angegeben.</translation>
    </message>
    <message>
        <source>atomics</source>
        <translation>Atomics</translation>
    </message>
    <message>
        <source>hit rate</source>
        <translation>Treffer</translation>
    </message>
    <message>
        <source>load conflicts</source>
        <translation>Load-Konflikte</translation>
    </message>
    <message>
        <source>of peak</source>
        <translation>v. Max.</translation>
    </message>
    <message>
        <source>store conflicts</source>
        <translation>Store-Konflikte</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MemoryDialog</name>
    <message>
        <source>A file is skipped if it is not text, or is too long.</source>
        <translation>Eine Datei wird übersprungen, wenn sie kein Text oder zu lang ist.</translation>
    </message>
    <message>
        <source>Add a folder of documentation</source>
        <translation>Ordner mit Dokumentation hinzufügen</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>Ordner hinzufügen…</translation>
    </message>
    <message>
        <source>Add your CUDA manuals or the toolkit&apos;s headers. After a failure or a missed target, passages from them are offered to the next prompt, and so reach your model&apos;s service.</source>
        <translation>Fügen Sie Ihre CUDA-Handbücher oder die Header des Toolkits hinzu. Nach einem Fehlschlag oder einem verfehlten Ziel werden Passagen daraus dem nächsten Prompt angeboten und gelangen so zum Dienst Ihres Modells.</translation>
    </message>
    <message>
        <source>Added %1</source>
        <translation>%1 hinzugefügt</translation>
    </message>
    <message>
        <source>Bundled.</source>
        <translation>Mitgeliefert.</translation>
    </message>
    <message>
        <source>Documentation folders</source>
        <translation>Dokumentationsordner</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>Einträge</translation>
    </message>
    <message>
        <source>Entry</source>
        <translation>Eintrag</translation>
    </message>
    <message>
        <source>Every kind</source>
        <translation>Alle Arten</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Dateien</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Forget this folder&apos;s passages; its files are not touched</source>
        <translation>Die Passagen dieses Ordners vergessen; seine Dateien bleiben unberührt</translation>
    </message>
    <message>
        <source>From %1.</source>
        <translation>Aus %1.</translation>
    </message>
    <message>
        <source>It rests on estimated times.</source>
        <translation>Beruht auf geschätzten Zeiten.</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>No entry matches.</source>
        <translation>Kein Eintrag passt.</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>Passagen</translation>
    </message>
    <message>
        <source>Read a folder of manuals or headers; add it again after it changes</source>
        <translation>Einen Ordner mit Handbüchern oder Headern einlesen; nach Änderungen erneut hinzufügen</translation>
    </message>
    <message>
        <source>Reading %1… Closing this dialog stops it.</source>
        <translation>%1 wird gelesen… Das Schließen dieses Dialogs bricht ab.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Removed %1</source>
        <translation>%1 entfernt</translation>
    </message>
    <message>
        <source>Rounds saved</source>
        <translation>Gesparte Runden</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suche</translation>
    </message>
    <message>
        <source>Search lessons, documents and examples</source>
        <translation>Erfahrungen, Dokumente und Beispiele durchsuchen</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>Übersprungen</translation>
    </message>
    <message>
        <source>The agents&apos; memory</source>
        <translation>Gedächtnis der Agenten</translation>
    </message>
    <message>
        <source>Uses</source>
        <translation>Einsätze</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MetricModel</name>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::MetricTable</name>
    <message>
        <source>Counters</source>
        <translation>Zähler</translation>
    </message>
    <message>
        <source>The device counted none of these. They are unknown, not zero.</source>
        <translation>Das Gerät hat nichts davon gezählt. Die Werte sind unbekannt, nicht null.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ModelsPage</name>
    <message>
        <source>%1 gets no key. If it needs one, store it here or set %2 in the environment.</source>
        <translation>%1 erhält keinen Schlüssel. Falls einer nötig ist, speichern Sie ihn hier oder setzen Sie %2 in der Umgebung.</translation>
    </message>
    <message>
        <source>%1 needs a key. Store one here, or set %2 in the environment.</source>
        <translation>%1 braucht einen Schlüssel. Speichern Sie hier einen oder setzen Sie %2 in der Umgebung.</translation>
    </message>
    <message>
        <source>&amp;Add a model</source>
        <translation>&amp;Hinzufügen</translation>
    </message>
    <message>
        <source>&amp;Base URL</source>
        <translation>&amp;Basis-URL</translation>
    </message>
    <message>
        <source>&amp;Forget</source>
        <translation>&amp;Vergessen</translation>
    </message>
    <message>
        <source>&amp;Input price</source>
        <translation>&amp;Eingabepreis</translation>
    </message>
    <message>
        <source>&amp;Key</source>
        <translation>Sch&amp;lüssel</translation>
    </message>
    <message>
        <source>&amp;List the models</source>
        <translation>Modelle au&amp;flisten</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>&amp;Modell</translation>
    </message>
    <message>
        <source>&amp;New studies use</source>
        <translation>&amp;Neue Studien nutzen</translation>
    </message>
    <message>
        <source>&amp;Output price</source>
        <translation>A&amp;usgabepreis</translation>
    </message>
    <message>
        <source>&amp;Protocol</source>
        <translation>&amp;Protokoll</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>Entfe&amp;rnen</translation>
    </message>
    <message>
        <source>&amp;Store</source>
        <translation>&amp;Speichern</translation>
    </message>
    <message>
        <source>&amp;Test the connection</source>
        <translation>Verbindung &amp;testen</translation>
    </message>
    <message>
        <source>A login or a query in the base URL may be secret, so it is neither used nor saved. Put the key in its own field.</source>
        <translation>Anmeldedaten oder eine Query in der Basis-URL können geheim sein und werden daher weder genutzt noch gespeichert. Tragen Sie den Schlüssel in sein eigenes Feld ein.</translation>
    </message>
    <message>
        <source>Asking for the list…</source>
        <translation>Liste wird abgefragt…</translation>
    </message>
    <message>
        <source>Asking the model for one word…</source>
        <translation>Das Modell wird um ein Wort gebeten…</translation>
    </message>
    <message>
        <source>Asks the model for one word, which costs a few tokens.</source>
        <translation>Bittet das Modell um ein Wort, was einige Tokens kostet.</translation>
    </message>
    <message>
        <source>For a million tokens, so that a study can add up its cost.</source>
        <translation>Je Million Tokens, damit eine Studie ihre Kosten summieren kann.</translation>
    </message>
    <message>
        <source>It failed: %1</source>
        <translation>Fehlgeschlagen: %1</translation>
    </message>
    <message>
        <source>It works: %1 answered.</source>
        <translation>Es funktioniert: %1 hat geantwortet.</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>Name a model first, or list them.</source>
        <translation>Nennen Sie zuerst ein Modell oder listen Sie die Modelle auf.</translation>
    </message>
    <message>
        <source>No keychain can be used (%1). A key typed here is never written to a file, so it lasts only until Warpsmith closes.</source>
        <translation>Kein Schlüsselbund ist nutzbar (%1). Ein hier eingegebener Schlüssel wird nie in eine Datei geschrieben und gilt daher nur, bis Warpsmith endet.</translation>
    </message>
    <message>
        <source>No models yet. The built-in and the manual one need no setting up.</source>
        <translation>Noch keine Modelle. Das eingebaute und das manuelle brauchen keine Einrichtung.</translation>
    </message>
    <message>
        <source>OpenAI, or a compatible server</source>
        <translation>OpenAI oder ein kompatibler Server</translation>
    </message>
    <message>
        <source>The built-in model</source>
        <translation>Das eingebaute Modell</translation>
    </message>
    <message>
        <source>The key comes from %1 in the environment, which takes the place of any that is stored.</source>
        <translation>Der Schlüssel kommt aus %1 in der Umgebung und hat Vorrang vor einem gespeicherten.</translation>
    </message>
    <message>
        <source>The key is held in memory until Warpsmith closes, and goes only to %1.</source>
        <translation>Der Schlüssel bleibt im Arbeitsspeicher, bis Warpsmith endet, und geht nur an %1.</translation>
    </message>
    <message>
        <source>The key is in the system&apos;s keychain, and goes only to %1.</source>
        <translation>Der Schlüssel liegt im Schlüsselbund des Systems und geht nur an %1.</translation>
    </message>
    <message>
        <source>The provider&apos;s own</source>
        <translation>Die des Anbieters</translation>
    </message>
    <message numerus="yes">
        <source>The service offers %n model(s).</source>
        <translation>
            <numerusform>Der Dienst bietet %n Modell an.</numerusform>
            <numerusform>Der Dienst bietet %n Modelle an.</numerusform>
        </translation>
    </message>
    <message>
        <source>Your models</source>
        <translation>Ihre Modelle</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::NewTaskDialog</name>
    <message>
        <source>%1 gets random indices. If they must be sorted or distinct, add a generator to the task.</source>
        <translation>%1 erhält zufällige Indizes. Müssen sie sortiert oder verschieden sein, fügen Sie der Aufgabe einen Generator hinzu.</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>&amp;Arguments</source>
        <translation>&amp;Argumente</translation>
    </message>
    <message>
        <source>&amp;Create and open</source>
        <translation>An&amp;legen und öffnen</translation>
    </message>
    <message>
        <source>&amp;Description</source>
        <translation>&amp;Beschreibung</translation>
    </message>
    <message>
        <source>&amp;Entry</source>
        <translation>&amp;Einstieg</translation>
    </message>
    <message>
        <source>&amp;Sizes</source>
        <translation>G&amp;rößen</translation>
    </message>
    <message>
        <source>&amp;Try it</source>
        <translation>Aus&amp;probieren</translation>
    </message>
    <message>
        <source>? marks a guess, and ?? one that wants checking. Hover for its reason. To correct a cell, double-click it, press F2 or type.</source>
        <translation>? markiert eine Vermutung, ?? eine, die geprüft werden sollte. Der Tooltip nennt den Grund. Zum Korrigieren einer Zelle doppelklicken, F2 drücken oder lostippen.</translation>
    </message>
    <message>
        <source>A task cannot carry the module %1. Paste what it needs into the task&apos;s copy.</source>
        <translation>Eine Aufgabe kann das Modul %1 nicht mitnehmen. Fügen Sie das Nötige in die Kopie der Aufgabe ein.</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>Argumente</translation>
    </message>
    <message>
        <source>Choose where the task&apos;s folder goes</source>
        <translation>Ort für den Ordner der Aufgabe wählen</translation>
    </message>
    <message>
        <source>Compile, check and time your code as this task, without writing anything.</source>
        <translation>Ihren Code als diese Aufgabe kompilieren, prüfen und messen, ohne etwas zu schreiben.</translation>
    </message>
    <message>
        <source>Compiling, checking and timing…</source>
        <translation>Wird kompiliert, geprüft und gemessen…</translation>
    </message>
    <message>
        <source>From %1, which is only read.</source>
        <translation>Aus %1; die Datei wird nur gelesen.</translation>
    </message>
    <message>
        <source>It runs on %1, and takes %2.</source>
        <translation>Es läuft auf %1 und braucht %2.</translation>
    </message>
    <message>
        <source>It runs on %1.</source>
        <translation>Es läuft auf %1.</translation>
    </message>
    <message>
        <source>New &amp;folder</source>
        <translation>Neuer &amp;Ordner</translation>
    </message>
    <message>
        <source>New task</source>
        <translation>Neue Aufgabe</translation>
    </message>
    <message>
        <source>Not tried yet. Trying it shows whether your code runs with these arguments.</source>
        <translation>Noch nicht ausprobiert. Ein Versuch zeigt, ob Ihr Code mit diesen Argumenten läuft.</translation>
    </message>
    <message>
        <source>Notes, and the result of the trial</source>
        <translation>Anmerkungen und das Ergebnis des Versuchs</translation>
    </message>
    <message>
        <source>Nothing fills %1 any more, so it holds zeros. Fill it in solve.</source>
        <translation>Nichts füllt %1 mehr, daher enthält es Nullen. Füllen Sie es in solve.</translation>
    </message>
    <message>
        <source>Put it else&amp;where…</source>
        <translation>Anders&amp;wo ablegen…</translation>
    </message>
    <message>
        <source>Reading the file…</source>
        <translation>Datei wird gelesen…</translation>
    </message>
    <message>
        <source>Sizes</source>
        <translation>Größen</translation>
    </message>
    <message>
        <source>The Mode&amp;l that is added</source>
        <translation>Das hinzugefügte &amp;Model</translation>
    </message>
    <message>
        <source>The body of so&amp;lve</source>
        <translation>Der Rumpf von sol&amp;ve</translation>
    </message>
    <message>
        <source>The body of so&amp;lve (a guess)</source>
        <translation>Der Rumpf von sol&amp;ve (vermutet)</translation>
    </message>
    <message>
        <source>The code seems to need %1 to be a multiple of %2.</source>
        <translation>Der Code scheint zu verlangen, dass %1 ein Vielfaches von %2 ist.</translation>
    </message>
    <message>
        <source>The code seems to need %1 to be at most %2.</source>
        <translation>Der Code scheint zu verlangen, dass %1 höchstens %2 ist.</translation>
    </message>
    <message>
        <source>The file is a task as it is, so only its sizes can change.</source>
        <translation>Die Datei ist bereits eine Aufgabe, daher lassen sich nur ihre Größen ändern.</translation>
    </message>
    <message>
        <source>The function, kernel or class that the task computes.</source>
        <translation>Die Funktion, der Kernel oder die Klasse, die die Aufgabe berechnet.</translation>
    </message>
    <message>
        <source>The task&apos;s copy leaves out %1.</source>
        <translation>Die Kopie der Aufgabe lässt %1 weg.</translation>
    </message>
    <message>
        <source>The use of %1 could not be followed, so check its row.</source>
        <translation>Die Verwendung von %1 ließ sich nicht nachvollziehen; prüfen Sie die Zeile.</translation>
    </message>
    <message>
        <source>What it computes, in words, for the agents</source>
        <translation>Was berechnet wird, in Worten, für die Agenten</translation>
    </message>
    <message>
        <source>generate.cpp fills %1 with evenly spaced offsets. Edit it for uneven rows.</source>
        <translation>generate.cpp füllt %1 mit gleichmäßig verteilten Offsets. Ändern Sie die Datei für ungleiche Zeilen.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::NotesPanel</name>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>%1, edited %2</source>
        <translation>%1, bearbeitet %2</translation>
    </message>
    <message>
        <source>A new note on round %1: %2</source>
        <translation>Neue Notiz zu Runde %1: %2</translation>
    </message>
    <message>
        <source>By</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Change the selected note</source>
        <translation>Die ausgewählte Notiz ändern</translation>
    </message>
    <message>
        <source>Discard what you have typed</source>
        <translation>Ihre Eingabe verwerfen</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>Bearbeiten</translation>
    </message>
    <message>
        <source>Editing a note on round %1: %2</source>
        <translation>Notiz zu Runde %1 bearbeiten: %2</translation>
    </message>
    <message>
        <source>Keep the note in the study</source>
        <translation>Die Notiz in der Studie speichern</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Notiz</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Notes are kept in the study and go into its report. No agent reads them.</source>
        <translation>Notizen bleiben in der Studie und kommen in ihren Bericht. Kein Agent liest sie.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Remove the note</source>
        <translation>Notiz entfernen</translation>
    </message>
    <message>
        <source>Remove the selected note</source>
        <translation>Die ausgewählte Notiz entfernen</translation>
    </message>
    <message>
        <source>Remove this note by %1?

%2</source>
        <translation>Diese Notiz von %1 entfernen?

%2</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>Runde</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Select a step to write a note on it.</source>
        <translation>Wählen Sie einen Schritt, um eine Notiz dazu zu schreiben.</translation>
    </message>
    <message>
        <source>The note&apos;s text</source>
        <translation>Der Text der Notiz</translation>
    </message>
    <message>
        <source>Write a note</source>
        <translation>Notiz schreiben</translation>
    </message>
    <message>
        <source>Write a note on the selected step</source>
        <translation>Eine Notiz zum ausgewählten Schritt schreiben</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>Ihr Name</translation>
    </message>
    <message>
        <source>Your name, for the notes that you write</source>
        <translation>Ihr Name, für die Notizen, die Sie schreiben</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::OccupancyChart</name>
    <message>
        <source>%1, the limit</source>
        <translation>%1, die Grenze</translation>
    </message>
    <message>
        <source>Achieved</source>
        <translation>Erreicht</translation>
    </message>
    <message>
        <source>Block size</source>
        <translation>Blockgröße</translation>
    </message>
    <message>
        <source>Block slots</source>
        <translation>Blockplätze</translation>
    </message>
    <message>
        <source>Blocks that an SM has room for, by:</source>
        <translation>Blöcke, für die ein SM Platz hat, nach:</translation>
    </message>
    <message>
        <source>Occupancy chart</source>
        <translation>Occupancy-Diagramm</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>Register</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>Shared Memory</translation>
    </message>
    <message>
        <source>Theoretical</source>
        <translation>Theoretisch</translation>
    </message>
    <message>
        <source>not counted</source>
        <translation>nicht gezählt</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::PackingPanel</name>
    <message>
        <source>%1 · about %2 of %3 tokens</source>
        <translation>%1 · etwa %2 von %3 Tokens</translation>
    </message>
    <message>
        <source>Choose a model&apos;s step to see what went into its prompt, what was left out, and why.</source>
        <translation>Wählen Sie den Schritt eines Modells, um zu sehen, was in seinen Prompt kam, was wegblieb und warum.</translation>
    </message>
    <message>
        <source>Entry</source>
        <translation>Eintrag</translation>
    </message>
    <message>
        <source>Expected to save %1 rounds of search, for about %2 tokens.</source>
        <translation>Spart voraussichtlich %1 Suchrunden, für etwa %2 Tokens.</translation>
    </message>
    <message>
        <source>In</source>
        <translation>Enthalten</translation>
    </message>
    <message>
        <source>In: %1</source>
        <translation>Aufgenommen: %1</translation>
    </message>
    <message>
        <source>Its text is in the prompt, under Agents.</source>
        <translation>Der Text steht im Prompt, unter Agenten.</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>Weggelassen</translation>
    </message>
    <message>
        <source>Left out: %1</source>
        <translation>Weggelassen: %1</translation>
    </message>
    <message>
        <source>Library…</source>
        <translation>Bibliothek…</translation>
    </message>
    <message>
        <source>No prompt</source>
        <translation>Kein Prompt</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>Prompt</translation>
    </message>
    <message>
        <source>Round %1 · %2</source>
        <translation>Runde %1 · %2</translation>
    </message>
    <message>
        <source>Search every entry, and add folders of documentation</source>
        <translation>Alle Einträge durchsuchen und Dokumentationsordner hinzufügen</translation>
    </message>
    <message>
        <source>The study does not say how this prompt was filled.</source>
        <translation>Die Studie sagt nicht, wie dieser Prompt gefüllt wurde.</translation>
    </message>
    <message>
        <source>This step came from rules, and not from a model, so it had no prompt.</source>
        <translation>Dieser Schritt stammt aus Regeln, nicht von einem Modell, und hatte daher keinen Prompt.</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Tokens</translation>
    </message>
    <message>
        <source>What competed for room in the prompt</source>
        <translation>Was um Platz im Prompt konkurrierte</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Warum</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::PlanEditor</name>
    <message>
        <source>#</source>
        <translation>#</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Hinzufügen</translation>
    </message>
    <message>
        <source>Add a subtask after this one</source>
        <translation>Nach dieser eine Teilaufgabe einfügen</translation>
    </message>
    <message>
        <source>Do this subtask earlier</source>
        <translation>Diese Teilaufgabe früher erledigen</translation>
    </message>
    <message>
        <source>Do this subtask later</source>
        <translation>Diese Teilaufgabe später erledigen</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>Ab</translation>
    </message>
    <message>
        <source>No target</source>
        <translation>Kein Ziel</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Strike this subtask from the plan</source>
        <translation>Diese Teilaufgabe aus dem Plan streichen</translation>
    </message>
    <message>
        <source>Subtask</source>
        <translation>Teilaufgabe</translation>
    </message>
    <message>
        <source>Subtasks</source>
        <translation>Teilaufgaben</translation>
    </message>
    <message>
        <source>Target: </source>
        <translation>Ziel: </translation>
    </message>
    <message>
        <source>Technique</source>
        <translation>Technik</translation>
    </message>
    <message>
        <source>The speedup over the reference that it should reach</source>
        <translation>Der Speedup gegenüber der Referenz, den sie erreichen soll</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>Titel</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>Auf</translation>
    </message>
    <message>
        <source>What the Coder is to do</source>
        <translation>Was der Coder tun soll</translation>
    </message>
    <message>
        <source>What the Verifier looks at in the profile</source>
        <translation>Worauf der Verifier im Profil achtet</translation>
    </message>
    <message>
        <source>Which way it should move</source>
        <translation>In welche Richtung es sich bewegen soll</translation>
    </message>
    <message>
        <source>should fall</source>
        <translation>soll sinken</translation>
    </message>
    <message>
        <source>should rise</source>
        <translation>soll steigen</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::PlanPanel</name>
    <message>
        <source>#</source>
        <translation>#</translation>
    </message>
    <message>
        <source>%1 of %2 done</source>
        <translation>%1 von %2 erledigt</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>Versuche</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Erledigt</translation>
    </message>
    <message>
        <source>Dropped</source>
        <translation>Aufgegeben</translation>
    </message>
    <message>
        <source>In hand</source>
        <translation>In Arbeit</translation>
    </message>
    <message>
        <source>Last result</source>
        <translation>Letztes Ergebnis</translation>
    </message>
    <message>
        <source>Plan of round %1</source>
        <translation>Plan aus Runde %1</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Stand</translation>
    </message>
    <message>
        <source>Subtask</source>
        <translation>Teilaufgabe</translation>
    </message>
    <message>
        <source>Subtasks</source>
        <translation>Teilaufgaben</translation>
    </message>
    <message>
        <source>Technique</source>
        <translation>Technik</translation>
    </message>
    <message>
        <source>The strategies plan and auto split a program into subtasks, which are listed here with their attempts. This study has no plan.</source>
        <translation>Die Strategien plan und auto zerlegen ein Programm in Teilaufgaben, die hier mit ihren Versuchen stehen. Diese Studie hat keinen Plan.</translation>
    </message>
    <message>
        <source>To do</source>
        <translation>Offen</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::PopulationChart</name>
    <message>
        <source>Best</source>
        <translation>Bester</translation>
    </message>
    <message>
        <source>Best so far</source>
        <translation>Bestwert</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>Korrekt</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Nothing was timed on this device</source>
        <translation>Auf diesem Gerät wurde nichts gemessen</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>Andere</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>Runde</translation>
    </message>
    <message>
        <source>Speedup</source>
        <translation>Speedup</translation>
    </message>
    <message>
        <source>Speedup by round</source>
        <translation>Speedup je Runde</translation>
    </message>
    <message>
        <source>Speedup, estimated</source>
        <translation>Speedup, geschätzt</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ProposalModel</name>
    <message>
        <source>A guess that wants checking: the code could not be followed here.</source>
        <translation>Eine Vermutung, die geprüft werden sollte: Der Code ließ sich hier nicht nachvollziehen.</translation>
    </message>
    <message>
        <source>A guess, from a call in the file.</source>
        <translation>Vermutet, nach einem Aufruf in der Datei.</translation>
    </message>
    <message>
        <source>A guess, from the name.</source>
        <translation>Vermutet, nach dem Namen.</translation>
    </message>
    <message>
        <source>A guess, from what the code indexes, bounds and writes.</source>
        <translation>Vermutet, nach dem, was der Code indiziert, begrenzt und schreibt.</translation>
    </message>
    <message>
        <source>A guess: a usual value, on which the file has nothing to say.</source>
        <translation>Vermutet: ein üblicher Wert, zu dem die Datei nichts sagt.</translation>
    </message>
    <message>
        <source>The file says so.</source>
        <translation>So steht es in der Datei.</translation>
    </message>
    <message>
        <source>You set this.</source>
        <translation>Von Ihnen gesetzt.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::QuizPanel</name>
    <message>
        <source>%1 (your choice): %2</source>
        <translation>%1 (Ihre Wahl): %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Check my answer</source>
        <translation>Antwort prüfen</translation>
    </message>
    <message>
        <source>Evaluate a candidate (F6) and read its counters. Then name its bottleneck here, before you see the answer.</source>
        <translation>Werten Sie einen Kandidaten aus (F6) und lesen Sie seine Zähler. Nennen Sie dann hier seinen Engpass, bevor Sie die Lösung sehen.</translation>
    </message>
    <message>
        <source>Fixed rules weigh the choices, and offer only those that this device can decide.</source>
        <translation>Feste Regeln wägen die Möglichkeiten ab und bieten nur solche an, die dieses Gerät entscheiden kann.</translation>
    </message>
    <message>
        <source>Hide the Judge&apos;s advice and the findings about each candidate until you have named its bottleneck</source>
        <translation>Die Empfehlung des Judge und die Befunde zu jedem Kandidaten verbergen, bis Sie seinen Engpass genannt haben</translation>
    </message>
    <message>
        <source>Hide the advice until I answer</source>
        <translation>Empfehlung bis zur Antwort verbergen</translation>
    </message>
    <message>
        <source>Not this time.</source>
        <translation>Diesmal nicht.</translation>
    </message>
    <message>
        <source>Read the counters of %1. What holds its kernel %2 back most?</source>
        <translation>Lesen Sie die Zähler von %1. Was bremst den Kernel %2 am meisten?</translation>
    </message>
    <message>
        <source>Read the verdict on %1. What does its code need?</source>
        <translation>Lesen Sie das Urteil zu %1. Was braucht der Code?</translation>
    </message>
    <message>
        <source>Reading the counters…</source>
        <translation>Zähler werden gelesen…</translation>
    </message>
    <message>
        <source>Right so far: %1 of %2</source>
        <translation>Bisher richtig: %1 von %2</translation>
    </message>
    <message>
        <source>Right.</source>
        <translation>Richtig.</translation>
    </message>
    <message>
        <source>Right: %1 of %2</source>
        <translation>Richtig: %1 von %2</translation>
    </message>
    <message>
        <source>Right: %1 of %2 here, %3 of %4 in all</source>
        <translation>Richtig: hier %1 von %2, insgesamt %3 von %4</translation>
    </message>
    <message>
        <source>See the answer without choosing. It does not count in the tally</source>
        <translation>Die Lösung sehen, ohne zu wählen. Das zählt nicht zum Punktestand</translation>
    </message>
    <message>
        <source>See which choice the counters bear out, and why</source>
        <translation>Sehen, welche Wahl die Zähler stützen und warum</translation>
    </message>
    <message>
        <source>Show me</source>
        <translation>Auflösen</translation>
    </message>
    <message>
        <source>The device is already at %1 % of one of its peaks, so even a poor figure elsewhere costs little.</source>
        <translation>Das Gerät liegt schon bei %1 % eines seiner Maxima, daher kostet selbst ein schlechter Wert anderswo wenig.</translation>
    </message>
    <message>
        <source>The question comes with the counters.</source>
        <translation>Die Frage kommt mit den Zählern.</translation>
    </message>
    <message>
        <source>The study&apos;s Judge (%1) said:</source>
        <translation>Der Judge der Studie (%1) sagte:</translation>
    </message>
    <message>
        <source>This candidate did not pass, so it has no counters to judge it by.</source>
        <translation>Dieser Kandidat hat nicht bestanden, daher gibt es keine Zähler, um ihn zu beurteilen.</translation>
    </message>
    <message>
        <source>This candidate has no counters to judge it by.</source>
        <translation>Dieser Kandidat hat keine Zähler, um ihn zu beurteilen.</translation>
    </message>
    <message>
        <source>What the counters say</source>
        <translation>Was die Zähler sagen</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RecentStudies</name>
    <message>
        <source>Changed</source>
        <translation>Geändert</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Go on with a recent study</source>
        <translation>Eine der letzten Studien fortsetzen</translation>
    </message>
    <message>
        <source>Recent studies</source>
        <translation>Letzte Studien</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>Studie</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RecordedStudies</name>
    <message>
        <source>Read a recorded study, with no GPU and no model</source>
        <translation>Eine aufgezeichnete Studie lesen, ohne GPU und Modell</translation>
    </message>
    <message>
        <source>Recorded on</source>
        <translation>Aufgezeichnet auf</translation>
    </message>
    <message>
        <source>Recorded studies</source>
        <translation>Aufgezeichnete Studien</translation>
    </message>
    <message>
        <source>Replies by</source>
        <translation>Antworten von</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>Studie</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RemeasureDialog</name>
    <message>
        <source>&amp;Candidates</source>
        <translation>&amp;Kandidaten</translation>
    </message>
    <message>
        <source>&amp;Device</source>
        <translation>&amp;Gerät</translation>
    </message>
    <message>
        <source>&amp;Measure</source>
        <translation>&amp;Messen</translation>
    </message>
    <message>
        <source>All %1</source>
        <translation>Alle %1</translation>
    </message>
    <message>
        <source>Looking for the device…</source>
        <translation>Das Gerät wird gesucht…</translation>
    </message>
    <message>
        <source>Measure again</source>
        <translation>Neu messen</translation>
    </message>
    <message>
        <source>Or type gpu:N, ssh://HOST or slurm.</source>
        <translation>Oder geben Sie gpu:N, ssh://HOST oder slurm ein.</translation>
    </message>
    <message>
        <source>The best, and those that led to it</source>
        <translation>Der beste und die, die zu ihm führten</translation>
    </message>
    <message>
        <source>The reference is timed there too. The study keeps each device&apos;s numbers apart, and the toolbar chooses whose are shown. Later runs in this window use the new device.</source>
        <translation>Auch die Referenz wird dort gemessen. Die Studie hält die Zahlen jedes Geräts getrennt, und die Werkzeugleiste wählt, welche gezeigt werden. Spätere Läufe in diesem Fenster nutzen das neue Gerät.</translation>
    </message>
    <message>
        <source>The selected one: %1</source>
        <translation>Der ausgewählte: %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::ReviewPanel</name>
    <message>
        <source>%1 for %2, by %3</source>
        <translation>%1 für %2 (%3)</translation>
    </message>
    <message>
        <source>%1 task: %2</source>
        <translation>%1-Aufgabe: %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>Annehmen</translation>
    </message>
    <message>
        <source>Accepted automatically</source>
        <translation>Automatisch angenommen</translation>
    </message>
    <message>
        <source>As proposed</source>
        <translation>Wie vorgeschlagen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Change this step, then go on</source>
        <translation>Diesen Schritt ändern, dann fortfahren</translation>
    </message>
    <message>
        <source>Changes from %1, by %2</source>
        <translation>Änderungen gegenüber %1 (%2)</translation>
    </message>
    <message>
        <source>Decided automatically</source>
        <translation>Automatisch entschieden</translation>
    </message>
    <message>
        <source>Decided by %1</source>
        <translation>Entschieden von: %1</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>Bearbeiten</translation>
    </message>
    <message>
        <source>Go back to the step as proposed</source>
        <translation>Zum vorgeschlagenen Schritt zurückkehren</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>Fortfahren</translation>
    </message>
    <message>
        <source>Go to the next step that waits for your decision</source>
        <translation>Zum nächsten Schritt gehen, der auf Ihre Entscheidung wartet</translation>
    </message>
    <message>
        <source>Next waiting step (%1 more)</source>
        <translation>Nächster wartender Schritt (noch %1)</translation>
    </message>
    <message>
        <source>Note by %1: %2</source>
        <translation>Notiz von %1: %2</translation>
    </message>
    <message>
        <source>Refuse this step, and say why</source>
        <translation>Diesen Schritt ablehnen und sagen, warum</translation>
    </message>
    <message>
        <source>Round %1</source>
        <translation>Runde %1</translation>
    </message>
    <message>
        <source>Show the step as it was before the engineer&apos;s edit</source>
        <translation>Den Schritt zeigen, wie er vor der Änderung des Ingenieurs war</translation>
    </message>
    <message>
        <source>Show the waiting step</source>
        <translation>Wartenden Schritt zeigen</translation>
    </message>
    <message>
        <source>The reason for the veto</source>
        <translation>Der Grund der Ablehnung</translation>
    </message>
    <message>
        <source>Unusable replies before it: %1</source>
        <translation>Unbrauchbare Antworten davor: %1</translation>
    </message>
    <message>
        <source>Use my edit</source>
        <translation>Änderung übernehmen</translation>
    </message>
    <message>
        <source>Veto</source>
        <translation>Ablehnen</translation>
    </message>
    <message>
        <source>Veto this step</source>
        <translation>Schritt ablehnen</translation>
    </message>
    <message>
        <source>Why? The agents read your reason in their next prompt.</source>
        <translation>Warum? Die Agenten lesen Ihren Grund in ihrem nächsten Prompt.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RooflineChart</name>
    <message>
        <source>%1 instructions/s</source>
        <translation>%1 Instruktionen/s</translation>
    </message>
    <message>
        <source>%1, at %2 a byte</source>
        <translation>%1, bei %2 je Byte</translation>
    </message>
    <message>
        <source>%1FLOP/s</source>
        <translation>%1FLOP/s</translation>
    </message>
    <message>
        <source>A point adds these up over a candidate&apos;s kernels.</source>
        <translation>Ein Punkt summiert diese über die Kernel eines Kandidaten.</translation>
    </message>
    <message>
        <source>DRAM peak, %1B/s</source>
        <translation>DRAM-Maximum, %1B/s</translation>
    </message>
    <message>
        <source>FLOP a byte of DRAM</source>
        <translation>FLOP je DRAM-Byte</translation>
    </message>
    <message>
        <source>FLOP/s</source>
        <translation>FLOP/s</translation>
    </message>
    <message>
        <source>FP32 peak, %1</source>
        <translation>FP32-Maximum, %1</translation>
    </message>
    <message>
        <source>From these metrics:</source>
        <translation>Aus diesen Metriken:</translation>
    </message>
    <message>
        <source>Instructions a byte of DRAM</source>
        <translation>Instruktionen je DRAM-Byte</translation>
    </message>
    <message>
        <source>Instructions/s</source>
        <translation>Instruktionen/s</translation>
    </message>
    <message>
        <source>Issue peak, %1</source>
        <translation>Issue-Maximum, %1</translation>
    </message>
    <message>
        <source>No kernel can pass the sloping roof, which memory sets, or the flat one, which the SMs set.
Grey dots are candidates. Blue arrows lead to the selected one, and dashed green ones to the best. The diamond is the baseline.</source>
        <translation>Kein Kernel kommt über das schräge Dach, das der Speicher setzt, oder über das flache, das die SMs setzen.
Graue Punkte sind Kandidaten. Blaue Pfeile führen zum ausgewählten, gestrichelte grüne zum besten. Die Raute ist die Basis.</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>Referenz</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>The roof is drawn once a device has given its peak rates.</source>
        <translation>Das Dach erscheint, sobald ein Gerät seine Spitzenraten genannt hat.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RooflinePanel</name>
    <message>
        <source>A GPU counts single-precision operations, without its tensor cores. The emulator counts those of every precision. Instructions, one for each warp, suit any kernel.</source>
        <translation>Eine GPU zählt Operationen in einfacher Genauigkeit, ohne ihre Tensor Cores. Der Emulator zählt die aller Genauigkeiten. Instruktionen, eine je Warp, passen für jeden Kernel.</translation>
    </message>
    <message>
        <source>A candidate gets its point once it has been profiled.</source>
        <translation>Ein Kandidat bekommt seinen Punkt, sobald er profiliert ist.</translation>
    </message>
    <message>
        <source>Floating-point operations</source>
        <translation>Gleitkommaoperationen</translation>
    </message>
    <message>
        <source>For %1 it is %2.</source>
        <translation>Bei %1 sind es %2.</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>Instruktionen</translation>
    </message>
    <message>
        <source>It has no point: it does no such operations. Choose Instructions.</source>
        <translation>Kein Punkt: Er führt keine solchen Operationen aus. Wählen Sie Instruktionen.</translation>
    </message>
    <message>
        <source>It has no point: its work or its DRAM traffic was not counted.</source>
        <translation>Kein Punkt: Seine Arbeit oder sein DRAM-Verkehr wurde nicht gezählt.</translation>
    </message>
    <message>
        <source>It has no point: only correct candidates are profiled.</source>
        <translation>Kein Punkt: Nur korrekte Kandidaten werden profiliert.</translation>
    </message>
    <message>
        <source>It has no point: the caches served it, with no DRAM traffic.</source>
        <translation>Kein Punkt: Die Caches haben ihn bedient, ohne DRAM-Verkehr.</translation>
    </message>
    <message>
        <source>It reaches %1, which is %2 % of the compute roof above it.</source>
        <translation>Er erreicht %1, also %2 % des Rechendachs über ihm.</translation>
    </message>
    <message>
        <source>It reaches %1, which is %2 % of the memory roof above it.</source>
        <translation>Er erreicht %1, also %2 % des Speicherdachs über ihm.</translation>
    </message>
    <message>
        <source>It reaches %1.</source>
        <translation>Er erreicht %1.</translation>
    </message>
    <message>
        <source>The work of its tensor cores is not counted.</source>
        <translation>Die Arbeit seiner Tensor Cores ist nicht gezählt.</translation>
    </message>
    <message>
        <source>What counts as work</source>
        <translation>Was als Arbeit zählt</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>Arbeit</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RubricView</name>
    <message>
        <source>Basis</source>
        <translation>Grundlage</translation>
    </message>
    <message>
        <source>CUDA engineering</source>
        <translation>CUDA-Handwerk</translation>
    </message>
    <message>
        <source>Every score is from 0 to 1. The reward combines correctness (%1), speed (%2) and the mean of the rubric&apos;s marks (%3).</source>
        <translation>Jede Wertung liegt zwischen 0 und 1. Der Reward verbindet Korrektheit (%1), Tempo (%2) und das Mittel der Noten im Raster (%3).</translation>
    </message>
    <message>
        <source>Following the advice</source>
        <translation>Empfehlung befolgt</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>Note</translation>
    </message>
    <message>
        <source>No gaming</source>
        <translation>Kein Tricksen</translation>
    </message>
    <message>
        <source>Operator coverage</source>
        <translation>Operatorabdeckung</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>Teil</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Reward of %1: %2 · %3</source>
        <translation>Reward für %1: %2 · %3</translation>
    </message>
    <message>
        <source>Rubric</source>
        <translation>Raster</translation>
    </message>
    <message>
        <source>Show what each mark of the rubric rests on</source>
        <translation>Zeigen, worauf jede Note im Bewertungsraster beruht</translation>
    </message>
    <message>
        <source>The rubric</source>
        <translation>Das Bewertungsraster</translation>
    </message>
    <message>
        <source>advice</source>
        <translation>Empfehlung</translation>
    </message>
    <message>
        <source>coverage</source>
        <translation>Abdeckung</translation>
    </message>
    <message>
        <source>does not apply</source>
        <translation>entfällt</translation>
    </message>
    <message>
        <source>engineering</source>
        <translation>Handwerk</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>geschätzt</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>gemessen</translation>
    </message>
    <message>
        <source>no gaming</source>
        <translation>kein Tricksen</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::RunBar</name>
    <message>
        <source>%1 at %2</source>
        <translation>%1 unter %2</translation>
    </message>
    <message>
        <source>%1 steps wait for your decision</source>
        <translation>%1 Schritte warten auf Ihre Entscheidung</translation>
    </message>
    <message>
        <source>A step waits for your decision</source>
        <translation>Ein Schritt wartet auf Ihre Entscheidung</translation>
    </message>
    <message>
        <source>Accept every step without asking</source>
        <translation>Jeden Schritt ohne Nachfrage annehmen</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Automatisch</translation>
    </message>
    <message>
        <source>Cancel what has begun, and end the run</source>
        <translation>Begonnenes abbrechen und den Lauf beenden</translation>
    </message>
    <message>
        <source>Coder: %1 · Judge: %2</source>
        <translation>Coder: %1 · Judge: %2</translation>
    </message>
    <message>
        <source>Finish what has begun, and start nothing new</source>
        <translation>Begonnenes abschließen und nichts Neues anfangen</translation>
    </message>
    <message>
        <source>Grader: %1</source>
        <translation>Grader: %1</translation>
    </message>
    <message>
        <source>Let the agents work</source>
        <translation>Die Agenten arbeiten lassen</translation>
    </message>
    <message>
        <source>Model: %1</source>
        <translation>Modell: %1</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pause</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Pausiert</translation>
    </message>
    <message>
        <source>Pausing · %1</source>
        <translation>Wird pausiert · %1</translation>
    </message>
    <message>
        <source>Round %1 of %2 · %3</source>
        <translation>Runde %1 von %2 · %3</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Run %1 more rounds</source>
        <translation>%1 weitere Runden</translation>
    </message>
    <message>
        <source>Run %1 rounds</source>
        <translation>%1 Runden starten</translation>
    </message>
    <message>
        <source>Run 1 more round</source>
        <translation>1 weitere Runde</translation>
    </message>
    <message>
        <source>Run 1 round</source>
        <translation>1 Runde starten</translation>
    </message>
    <message>
        <source>Run settings…</source>
        <translation>Laufeinstellungen…</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Wird gestartet…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stopp</translation>
    </message>
    <message>
        <source>Strategy: %1</source>
        <translation>Strategie: %1</translation>
    </message>
    <message>
        <source>Strategy: %1, %2 samples</source>
        <translation>Strategie: %1, %2 Samples</translation>
    </message>
    <message>
        <source>The run failed.</source>
        <translation>Der Lauf ist fehlgeschlagen.</translation>
    </message>
    <message>
        <source>The strategy, models, budgets, sizes and device</source>
        <translation>Strategie, Modelle, Budgets, Größen und Gerät</translation>
    </message>
    <message>
        <source>The task is unfit.</source>
        <translation>Die Aufgabe ist untauglich.</translation>
    </message>
    <message>
        <source>Waiting for a pasted reply</source>
        <translation>Warten auf eine eingefügte Antwort</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Session</name>
    <message>
        <source>The device cannot change while something runs. Stop the run first.</source>
        <translation>Das Gerät kann nicht wechseln, solange etwas läuft. Stoppen Sie zuerst den Lauf.</translation>
    </message>
    <message>
        <source>The study has been made meanwhile, so its task is fixed.</source>
        <translation>Die Studie wurde inzwischen angelegt, daher steht ihre Aufgabe fest.</translation>
    </message>
    <message>
        <source>The study is open for reading only: %1</source>
        <translation>Die Studie ist nur zum Lesen geöffnet: %1</translation>
    </message>
    <message>
        <source>The window is out of step with the study; open it again. %1</source>
        <translation>Das Fenster stimmt nicht mehr mit der Studie überein; öffnen Sie sie erneut. %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::SettingsDialog</name>
    <message>
        <source>&amp;Ancestors</source>
        <translation>&amp;Vorfahren</translation>
    </message>
    <message>
        <source>&amp;Base URL</source>
        <translation>&amp;Basis-URL</translation>
    </message>
    <message>
        <source>&amp;Cost budget</source>
        <translation>&amp;Kostenbudget</translation>
    </message>
    <message>
        <source>&amp;Counters</source>
        <translation>&amp;Zähler</translation>
    </message>
    <message>
        <source>&amp;Device</source>
        <translation>&amp;Gerät</translation>
    </message>
    <message>
        <source>&amp;Example: a similar kernel from the library</source>
        <translation>&amp;Beispiel: ein ähnlicher Kernel aus der Bibliothek</translation>
    </message>
    <message>
        <source>&amp;Input price</source>
        <translation>&amp;Eingabepreis</translation>
    </message>
    <message>
        <source>&amp;Knowledge: documents, and notes on the hardware</source>
        <translation>&amp;Wissen: Dokumente und Notizen zur Hardware</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>S&amp;prache</translation>
    </message>
    <message>
        <source>&amp;Memory: recall lessons, and learn new ones</source>
        <translation>&amp;Gedächtnis: Erfahrungen abrufen und neue sammeln</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>&amp;Modell</translation>
    </message>
    <message>
        <source>&amp;New plans</source>
        <translation>&amp;Neue Pläne</translation>
    </message>
    <message>
        <source>&amp;Optimiser: ranked ancestors, and second parents</source>
        <translation>&amp;Optimierer: Vorfahren nach Rang und zweite Eltern</translation>
    </message>
    <message>
        <source>&amp;Output price</source>
        <translation>A&amp;usgabepreis</translation>
    </message>
    <message>
        <source>&amp;Python</source>
        <translation>&amp;Python</translation>
    </message>
    <message>
        <source>&amp;Rounds to run</source>
        <translation>&amp;Runden</translation>
    </message>
    <message>
        <source>&amp;Share for retrieved text</source>
        <translation>A&amp;nteil für abgerufenen Text</translation>
    </message>
    <message>
        <source>&amp;Sizes</source>
        <translation>G&amp;rößen</translation>
    </message>
    <message>
        <source>&amp;Strategy</source>
        <translation>S&amp;trategie</translation>
    </message>
    <message>
        <source>&amp;Target speedup</source>
        <translation>&amp;Ziel-Speedup</translation>
    </message>
    <message>
        <source>&amp;Timeout, in seconds</source>
        <translation>&amp;Zeitlimit in Sekunden</translation>
    </message>
    <message>
        <source>&amp;Token budget</source>
        <translation>&amp;Token-Budget</translation>
    </message>
    <message>
        <source>&amp;Tokens in a prompt</source>
        <translation>&amp;Tokens je Prompt</translation>
    </message>
    <message>
        <source>A curated few</source>
        <translation>Eine kleine Auswahl</translation>
    </message>
    <message>
        <source>A run is under way. It takes up a new model or strategy at its next step.</source>
        <translation>Ein Lauf ist im Gang. Er übernimmt ein neues Modell oder eine neue Strategie beim nächsten Schritt.</translation>
    </message>
    <message>
        <source>A study keeps its sizes. Open the task again to start one at others.</source>
        <translation>Eine Studie behält ihre Größen. Öffnen Sie die Aufgabe erneut, um mit anderen zu beginnen.</translation>
    </message>
    <message>
        <source>A task is unfit if zeros, a constant or a copy of the input would pass it.</source>
        <translation>Eine Aufgabe ist untauglich, wenn Nullen, eine Konstante oder eine Kopie der Eingabe sie bestehen würden.</translation>
    </message>
    <message>
        <source>All of them</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Allow candidates that only call &amp;libraries</source>
        <translation>Kandidaten erlauben, die nur &amp;Bibliotheken aufrufen</translation>
    </message>
    <message>
        <source>Also the Reflector, the Planner and the Verifier.</source>
        <translation>Auch Reflector, Planner und Verifier.</translation>
    </message>
    <message>
        <source>Also use</source>
        <translation>Auch nutzen</translation>
    </message>
    <message>
        <source>As the starting kernel</source>
        <translation>Wie der Startkernel</translation>
    </message>
    <message>
        <source>Budgets are for the whole study. Spent so far: %1.</source>
        <translation>Budgets gelten für die ganze Studie. Bisher verbraucht: %1.</translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation>CUDA</translation>
    </message>
    <message>
        <source>Coder</source>
        <translation>Coder</translation>
    </message>
    <message>
        <source>Every role that writes code.</source>
        <translation>Jede Rolle, die Code schreibt.</translation>
    </message>
    <message>
        <source>Find one that has PyTorch</source>
        <translation>Eines mit PyTorch suchen</translation>
    </message>
    <message>
        <source>For each run of a candidate.</source>
        <translation>Für jede Ausführung eines Kandidaten.</translation>
    </message>
    <message>
        <source>For the choice of parents.</source>
        <translation>Für die Wahl der Eltern.</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>Grader</translation>
    </message>
    <message>
        <source>How many earlier kernels the Optimizer sees, ranked by speed.</source>
        <translation>Wie viele frühere Kernel der Optimizer sieht, nach Tempo geordnet.</translation>
    </message>
    <message>
        <source>How many kernels are kept to inherit from.</source>
        <translation>Wie viele Kernel zum Vererben behalten werden.</translation>
    </message>
    <message>
        <source>How often a failure is repaired before its approach is given up.</source>
        <translation>Wie oft ein Fehlschlag repariert wird, bevor sein Ansatz aufgegeben wird.</translation>
    </message>
    <message>
        <source>How often the Verifier may ask for another plan.</source>
        <translation>Wie oft der Verifier einen neuen Plan verlangen darf.</translation>
    </message>
    <message>
        <source>How often the built-in tuner tries other constants on each of a model&apos;s kernels.</source>
        <translation>Wie oft der eingebaute Tuner an jedem Kernel eines Modells andere Konstanten probiert.</translation>
    </message>
    <message>
        <source>Independent runs side by side, each with all the rounds.</source>
        <translation>Unabhängige Läufe nebeneinander, jeder mit allen Runden.</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>Judge</translation>
    </message>
    <message>
        <source>Marks the parts of the rubric that were not measured.</source>
        <translation>Benotet die Teile des Bewertungsrasters, die nicht gemessen wurden.</translation>
    </message>
    <message>
        <source>Models and budgets</source>
        <translation>Modelle und Budgets</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>Kein Limit</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>One NAME=VALUE a line, such as batch_size=16.</source>
        <translation>Ein NAME=WERT je Zeile, etwa batch_size=16.</translation>
    </message>
    <message>
        <source>Pop&amp;ulation</source>
        <translation>Pop&amp;ulation</translation>
    </message>
    <message>
        <source>Prices are for a million tokens. Keys come from the environment or from File &gt; Models and devices, and a study never holds one.</source>
        <translation>Preise gelten je Million Tokens. Schlüssel kommen aus der Umgebung oder aus Datei &gt; Modelle und Geräte; eine Studie enthält nie einen.</translation>
    </message>
    <message>
        <source>Prompts and ablations</source>
        <translation>Prompts und Ablationen</translation>
    </message>
    <message>
        <source>Re&amp;pairs</source>
        <translation>R&amp;eparaturen</translation>
    </message>
    <message>
        <source>Run even if the task is &amp;unfit</source>
        <translation>Auch starten, wenn die Aufgabe &amp;untauglich ist</translation>
    </message>
    <message>
        <source>Run settings</source>
        <translation>Laufeinstellungen</translation>
    </message>
    <message>
        <source>Sa&amp;mples</source>
        <translation>Sa&amp;mples</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suche</translation>
    </message>
    <message>
        <source>See&amp;d</source>
        <translation>See&amp;d</translation>
    </message>
    <message>
        <source>Task and device</source>
        <translation>Aufgabe und Gerät</translation>
    </message>
    <message>
        <source>The code, its errors and its counters always go in.
Documents, examples and lessons compete for this share of the prompt.</source>
        <translation>Der Code, seine Fehler und seine Zähler kommen immer hinein.
Dokumente, Beispiele und Erfahrungen konkurrieren um diesen Anteil des Prompts.</translation>
    </message>
    <message>
        <source>The interpreter for PyTorch and Triton tasks.</source>
        <translation>Der Interpreter für PyTorch- und Triton-Aufgaben.</translation>
    </message>
    <message>
        <source>The provider&apos;s own</source>
        <translation>Die des Anbieters</translation>
    </message>
    <message>
        <source>The speedup at which the search may stop.</source>
        <translation>Der Speedup, bei dem die Suche aufhören darf.</translation>
    </message>
    <message>
        <source>The task&apos;s own</source>
        <translation>Die der Aufgabe</translation>
    </message>
    <message>
        <source>These three can change only while nothing is running.</source>
        <translation>Diese drei lassen sich nur ändern, solange nichts läuft.</translation>
    </message>
    <message>
        <source>Time budget, in &amp;seconds</source>
        <translation>Zeitbudget in &amp;Sekunden</translation>
    </message>
    <message>
        <source>Triton</source>
        <translation>Triton</translation>
    </message>
    <message>
        <source>Tuner&apos;s tr&amp;ies</source>
        <translation>Versu&amp;che des Tuners</translation>
    </message>
    <message>
        <source>What the agents write. Only a PyTorch task gives a choice; CUDA is its default.</source>
        <translation>Was die Agenten schreiben. Nur eine PyTorch-Aufgabe lässt die Wahl; Standard ist CUDA.</translation>
    </message>
    <message>
        <source>Which hardware counters the agents see.</source>
        <translation>Welche Hardwarezähler die Agenten sehen.</translation>
    </message>
    <message>
        <source>auto, gpu, gpu:N, emulator, emulator:NAME, ssh://HOST or slurm. For several workers, part the devices with semicolons.</source>
        <translation>auto, gpu, gpu:N, emulator, emulator:NAME, ssh://HOST oder slurm. Für mehrere Worker trennen Sie die Geräte mit Semikolons.</translation>
    </message>
    <message>
        <source>builtin, manual, openai:NAME, anthropic:NAME or ollama:NAME</source>
        <translation>builtin, manual, openai:NAME, anthropic:NAME oder ollama:NAME</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::SetupDialog</name>
    <message>
        <source>Devices</source>
        <translation>Geräte</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>Modelle</translation>
    </message>
    <message>
        <source>Models and devices</source>
        <translation>Modelle und Geräte</translation>
    </message>
    <message>
        <source>These settings last only until Warpsmith closes: %1</source>
        <translation>Diese Einstellungen gelten nur, bis Warpsmith endet: %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::SizesModel</name>
    <message>
        <source>Checked</source>
        <translation>Geprüft</translation>
    </message>
    <message>
        <source>Emulated</source>
        <translation>Emuliert</translation>
    </message>
    <message>
        <source>For correctness only. Odd sizes find faults at the edges.</source>
        <translation>Nur für die Korrektheit. Krumme Größen finden Fehler an den Rändern.</translation>
    </message>
    <message>
        <source>Run in full where there is no GPU, so keep these small.</source>
        <translation>Wird ohne GPU vollständig ausgeführt, daher klein halten.</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Timed</source>
        <translation>Gemessen</translation>
    </message>
    <message>
        <source>What the kernel is tuned for: use your real sizes.</source>
        <translation>Wofür der Kernel optimiert wird: Nehmen Sie Ihre echten Größen.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::SourceWriter</name>
    <message>
        <source>Export</source>
        <translation>Exportieren</translation>
    </message>
    <message>
        <source>Export %1</source>
        <translation>%1 exportieren</translation>
    </message>
    <message>
        <source>Save the source</source>
        <translation>Quelltext speichern</translation>
    </message>
    <message>
        <source>The export also replaces these files:
%1</source>
        <translation>Der Export ersetzt auch diese Dateien:
%1</translation>
    </message>
    <message>
        <source>Warning: %1 has not passed the check.</source>
        <translation>Warnung: %1 hat die Prüfung nicht bestanden.</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>%1 geschrieben</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::StartPage</name>
    <message>
        <source>Agents write and tune GPU kernels from hardware feedback. You accept, edit or veto each step. To tune your own, drop its CUDA or PyTorch file here.</source>
        <translation>Agenten schreiben und optimieren GPU-Kernel anhand von Hardware-Messwerten. Sie nehmen jeden Schritt an, bearbeiten ihn oder lehnen ihn ab. Um einen eigenen zu optimieren, ziehen Sie seine CUDA- oder PyTorch-Datei hierher.</translation>
    </message>
    <message>
        <source>Bundled tasks</source>
        <translation>Mitgelieferte Aufgaben</translation>
    </message>
    <message>
        <source>Learn from a lesson</source>
        <translation>Mit einer Lektion lernen</translation>
    </message>
    <message>
        <source>Open the selected task</source>
        <translation>Ausgewählte Aufgabe öffnen</translation>
    </message>
    <message>
        <source>Start from a bundled task</source>
        <translation>Mit einer mitgelieferten Aufgabe beginnen</translation>
    </message>
    <message>
        <source>Warpsmith</source>
        <translation>Warpsmith</translation>
    </message>
    <message>
        <source>What this machine can do</source>
        <translation>Was dieser Rechner kann</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Steering</name>
    <message>
        <source>Branch</source>
        <translation>Abzweigen</translation>
    </message>
    <message>
        <source>Branch from %1</source>
        <translation>Von %1 abzweigen</translation>
    </message>
    <message>
        <source>Evaluate candidates again, here or on another device</source>
        <translation>Kandidaten erneut auswerten, hier oder auf einem anderen Gerät</translation>
    </message>
    <message>
        <source>Hints (%1)…</source>
        <translation>Hinweise (%1)…</translation>
    </message>
    <message>
        <source>Hint…</source>
        <translation>Hinweis…</translation>
    </message>
    <message>
        <source>Let the agents go on from the selected candidate, and not from the best</source>
        <translation>Die Agenten vom ausgewählten statt vom besten Kandidaten aus weiterarbeiten lassen</translation>
    </message>
    <message>
        <source>Measure again…</source>
        <translation>Neu messen…</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Mehr</translation>
    </message>
    <message>
        <source>Tell the agents what to try, or what to leave alone</source>
        <translation>Den Agenten sagen, was sie versuchen oder lassen sollen</translation>
    </message>
    <message>
        <source>The agents now go on from %1.</source>
        <translation>Die Agenten arbeiten jetzt von %1 aus weiter.</translation>
    </message>
    <message>
        <source>The device whose numbers are shown</source>
        <translation>Das Gerät, dessen Zahlen gezeigt werden</translation>
    </message>
    <message>
        <source>The next run goes on from %1. Run (F5) starts it.</source>
        <translation>Der nächste Lauf geht von %1 aus. Starten (F5) beginnt ihn.</translation>
    </message>
    <message>
        <source>Write a report</source>
        <translation>Bericht schreiben</translation>
    </message>
    <message>
        <source>Write a report…</source>
        <translation>Bericht schreiben…</translation>
    </message>
    <message>
        <source>Write the study as one HTML page</source>
        <translation>Die Studie als eine HTML-Seite schreiben</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>%1 wird geschrieben…</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>%1 geschrieben</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::StepEditor</name>
    <message>
        <source>What the next attempt should do</source>
        <translation>Was der nächste Versuch tun soll</translation>
    </message>
    <message>
        <source>What to do next</source>
        <translation>Was als Nächstes geschieht</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::StepView</name>
    <message>
        <source>  in %1</source>
        <translation>  in %1</translation>
    </message>
    <message>
        <source>As the engineer edited it</source>
        <translation>In der Fassung des Ingenieurs</translation>
    </message>
    <message>
        <source>Because: %1</source>
        <translation>Grund: %1</translation>
    </message>
    <message>
        <source>Bottleneck</source>
        <translation>Engpass</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>Change: %1</source>
        <translation>Änderung: %1</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>Belege</translation>
    </message>
    <message>
        <source>Fault</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>For the next attempt</source>
        <translation>Für den nächsten Versuch</translation>
    </message>
    <message>
        <source>It also inherits from %1.</source>
        <translation>Erbt auch von %1.</translation>
    </message>
    <message>
        <source>Predicted against measured</source>
        <translation>Vorhergesagt und gemessen</translation>
    </message>
    <message>
        <source>Reason for the veto</source>
        <translation>Grund der Ablehnung</translation>
    </message>
    <message>
        <source>Reason for the veto: %1</source>
        <translation>Grund der Ablehnung: %1</translation>
    </message>
    <message>
        <source>Reflection</source>
        <translation>Reflexion</translation>
    </message>
    <message>
        <source>Run (F5) lets the agents work on the reference. Each of their steps waits here for you to accept, edit or veto it. Or change the source yourself, and Evaluate (F6) it.</source>
        <translation>Starten (F5) lässt die Agenten an der Referenz arbeiten. Jeder ihrer Schritte wartet hier, bis Sie ihn annehmen, bearbeiten oder ablehnen. Oder ändern Sie den Quelltext selbst und wählen Sie Auswerten (F6).</translation>
    </message>
    <message>
        <source>Shown as the engineer edited it.</source>
        <translation>Gezeigt in der Fassung des Ingenieurs.</translation>
    </message>
    <message>
        <source>Shown whole, since the other text is in another language.</source>
        <translation>Vollständig gezeigt, da der andere Text in einer anderen Sprache ist.</translation>
    </message>
    <message>
        <source>Sizes that you set</source>
        <translation>Von Ihnen gesetzte Größen</translation>
    </message>
    <message>
        <source>Subtask %1 of %2: %3</source>
        <translation>Teilaufgabe %1 von %2: %3</translation>
    </message>
    <message>
        <source>The built-in model tunes a kernel that exists. To write the first one from PyTorch, choose another model under Run settings.</source>
        <translation>Das eingebaute Modell optimiert einen vorhandenen Kernel. Um den ersten aus PyTorch zu schreiben, wählen Sie unter Laufeinstellungen ein anderes Modell.</translation>
    </message>
    <message>
        <source>The engineer&apos;s choice</source>
        <translation>Die Wahl des Ingenieurs</translation>
    </message>
    <message>
        <source>The profile does not show what was planned.</source>
        <translation>Das Profil zeigt nicht, was geplant war.</translation>
    </message>
    <message>
        <source>The profile shows what was planned.</source>
        <translation>Das Profil zeigt, was geplant war.</translation>
    </message>
    <message>
        <source>The step in words</source>
        <translation>Der Schritt in Worten</translation>
    </message>
    <message>
        <source>The two texts are the same.</source>
        <translation>Die beiden Texte sind gleich.</translation>
    </message>
    <message>
        <source>What came of it</source>
        <translation>Was daraus wurde</translation>
    </message>
    <message>
        <source>What the tests and the profile showed</source>
        <translation>Was Tests und Profil gezeigt haben</translation>
    </message>
    <message>
        <source>not in the profile</source>
        <translation>nicht im Profil</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::TimelineChart</name>
    <message>
        <source>%1
%2 on stream %3
Start: %4
Duration: %5
Gap before it: %6</source>
        <translation>%1
%2 auf Stream %3
Beginn: %4
Dauer: %5
Lücke davor: %6</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1 µs</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopie</translation>
    </message>
    <message>
        <source>Copy or fill</source>
        <translation>Kopie oder Füllung</translation>
    </message>
    <message>
        <source>Fill</source>
        <translation>Füllung</translation>
    </message>
    <message>
        <source>Gap</source>
        <translation>Lücke</translation>
    </message>
    <message>
        <source>Library call</source>
        <translation>Bibliotheksaufruf</translation>
    </message>
    <message>
        <source>Library kernel</source>
        <translation>Bibliothekskernel</translation>
    </message>
    <message>
        <source>Own kernel</source>
        <translation>Eigener Kernel</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Times are estimated</source>
        <translation>Zeiten sind geschätzt</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::TimelinePanel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1: what ran is listed, but this device gives no times or order.</source>
        <translation>%1: Was lief, ist aufgelistet, aber dieses Gerät liefert weder Zeiten noch Reihenfolge.</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Gap before</source>
        <translation>Lücke davor</translation>
    </message>
    <message>
        <source>In</source>
        <translation>In</translation>
    </message>
    <message>
        <source>Kernels and copies</source>
        <translation>Kernel und Kopien</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>Referenz</translation>
    </message>
    <message>
        <source>The kernels, copies and gaps of one call are drawn here, once the reference or the selected candidate has been profiled.</source>
        <translation>Hier erscheinen die Kernel, Kopien und Lücken eines Aufrufs, sobald die Referenz oder der ausgewählte Kandidat profiliert ist.</translation>
    </message>
    <message>
        <source>copies and fills (%1) %2</source>
        <translation>Kopien und Füllungen (%1) %2</translation>
    </message>
    <message>
        <source>gaps %1</source>
        <translation>Lücken %1</translation>
    </message>
    <message>
        <source>kernels (%1) %2</source>
        <translation>Kernel (%1) %2</translation>
    </message>
    <message>
        <source>not timed</source>
        <translation>nicht gemessen</translation>
    </message>
    <message>
        <source>on the host %1</source>
        <translation>auf dem Host %1</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::VerdictPanel</name>
    <message>
        <source> for %1</source>
        <translation> für %1</translation>
    </message>
    <message>
        <source> on %1</source>
        <translation> auf %1</translation>
    </message>
    <message>
        <source>%1 % its own, %2 % in libraries</source>
        <translation>%1 % eigene, %2 % in Bibliotheken</translation>
    </message>
    <message>
        <source>%1 % of the FMA pipe, the nearer limit</source>
        <translation>%1 % der FMA-Pipeline, die nähere Grenze</translation>
    </message>
    <message>
        <source>%1 % of the tensor pipe, the nearer limit</source>
        <translation>%1 % der Tensor-Pipeline, die nähere Grenze</translation>
    </message>
    <message>
        <source>%1, slower than the reference</source>
        <translation>%1, langsamer als die Referenz</translation>
    </message>
    <message>
        <source>%1; the reference&apos;s is %2</source>
        <translation>%1; Referenz: %2</translation>
    </message>
    <message>
        <source>, at %1</source>
        <translation>, bei %1</translation>
    </message>
    <message>
        <source>, spread %1 %, %2 samples</source>
        <translation>, Streuung %1 %, %2 Messungen</translation>
    </message>
    <message>
        <source>, the weighted geometric mean of:</source>
        <translation>, das gewichtete geometrische Mittel aus:</translation>
    </message>
    <message>
        <source>; it takes %1</source>
        <translation>; es braucht %1</translation>
    </message>
    <message>
        <source>A new best is measured again in a fresh process.</source>
        <translation>Ein neuer Bestwert wird in einem frischen Prozess erneut gemessen.</translation>
    </message>
    <message>
        <source>A tie with %1: the difference is within the noise.</source>
        <translation>Gleichstand mit %1: Der Unterschied liegt im Rauschen.</translation>
    </message>
    <message>
        <source>Against %1</source>
        <translation>Gegenüber %1</translation>
    </message>
    <message>
        <source>Both sides may use TF32.</source>
        <translation>Beide Seiten dürfen TF32 nutzen.</translation>
    </message>
    <message>
        <source>CUB or CUTLASS that is compiled into a candidate counts as its own.</source>
        <translation>In einen Kandidaten einkompiliertes CUB oder CUTLASS zählt als sein eigener Code.</translation>
    </message>
    <message>
        <source>Checked</source>
        <translation>Geprüft</translation>
    </message>
    <message>
        <source>Confirmed</source>
        <translation>Bestätigt</translation>
    </message>
    <message>
        <source>Counters: %1</source>
        <translation>Zähler: %1</translation>
    </message>
    <message>
        <source>Counting the bytes that the task must move. Near 100 % there is nothing left to gain.</source>
        <translation>Gezählt werden die Bytes, die die Aufgabe bewegen muss. Nahe 100 % ist nichts mehr zu gewinnen.</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Evaluate (F6) checks, times and profiles it.</source>
        <translation>Auswerten (F6) prüft, misst und profiliert ihn.</translation>
    </message>
    <message>
        <source>Faster than %1 by %2</source>
        <translation>Um %2 schneller als %1</translation>
    </message>
    <message>
        <source>How busy this candidate keeps the pipe. Another algorithm may need less.</source>
        <translation>Wie stark dieser Kandidat die Pipeline auslastet. Ein anderer Algorithmus braucht vielleicht weniger.</translation>
    </message>
    <message>
        <source>It need not be this machine&apos;s.</source>
        <translation>Es muss nicht das dieses Rechners sein.</translation>
    </message>
    <message>
        <source>It was evaluated on another device, %1, whose times do not compare.</source>
        <translation>Er wurde auf einem anderen Gerät ausgewertet, %1, dessen Zeiten nicht vergleichbar sind.</translation>
    </message>
    <message>
        <source>Its own arithmetic</source>
        <translation>Eigene Arithmetik</translation>
    </message>
    <message>
        <source>Kernel time</source>
        <translation>Kernelzeit</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>Nicht geprüft</translation>
    </message>
    <message>
        <source>Not timed, so there is no speedup to show.</source>
        <translation>Nicht gemessen, daher gibt es keinen Speedup.</translation>
    </message>
    <message>
        <source>Not yet checked.</source>
        <translation>Noch nicht geprüft.</translation>
    </message>
    <message>
        <source>Not yet profiled.</source>
        <translation>Noch nicht profiliert.</translation>
    </message>
    <message>
        <source>Not yet timed.</source>
        <translation>Noch nicht gemessen.</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>Speicherspitze</translation>
    </message>
    <message>
        <source>Physical floor</source>
        <translation>Physikalische Untergrenze</translation>
    </message>
    <message>
        <source>Reaches</source>
        <translation>Erreicht</translation>
    </message>
    <message>
        <source>Sizes: %1</source>
        <translation>Größen: %1</translation>
    </message>
    <message>
        <source>Slower than %1 by %2</source>
        <translation>Um %2 langsamer als %1</translation>
    </message>
    <message>
        <source>TF32 is off on both sides.</source>
        <translation>TF32 ist auf beiden Seiten aus.</translation>
    </message>
    <message>
        <source>The device that gave this time. It need not be this machine&apos;s.</source>
        <translation>Das Gerät, von dem diese Zeit stammt. Es muss nicht das dieses Rechners sein.</translation>
    </message>
    <message>
        <source>The least time that the unavoidable work could take on this device.</source>
        <translation>Die kürzeste Zeit, die die unvermeidliche Arbeit auf diesem Gerät brauchen könnte.</translation>
    </message>
    <message>
        <source>The most device memory that a call held beyond its arguments.</source>
        <translation>Der meiste Gerätespeicher, den ein Aufruf über seine Argumente hinaus belegte.</translation>
    </message>
    <message>
        <source>The reference</source>
        <translation>Die Referenz</translation>
    </message>
    <message>
        <source>The reference was timed there too.</source>
        <translation>Auch die Referenz wurde dort gemessen.</translation>
    </message>
    <message>
        <source>The reference&apos;s time over this candidate&apos;s.</source>
        <translation>Die Zeit der Referenz geteilt durch die dieses Kandidaten.</translation>
    </message>
    <message>
        <source>The reference: %1</source>
        <translation>Die Referenz: %1</translation>
    </message>
    <message>
        <source>The time is the median. The spread is the interquartile range.</source>
        <translation>Die Zeit ist der Median. Die Streuung ist der Interquartilsabstand.</translation>
    </message>
    <message>
        <source>This task cannot tell a right answer from a wrong one.</source>
        <translation>Diese Aufgabe kann eine richtige Antwort nicht von einer falschen unterscheiden.</translation>
    </message>
    <message>
        <source>Time: %1</source>
        <translation>Zeit: %1</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Urteil</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>Warnung: %1</translation>
    </message>
    <message>
        <source>Work is under way. Its verdict and its time come with its evaluation.</source>
        <translation>Die Arbeit läuft. Urteil und Zeit kommen mit seiner Auswertung.</translation>
    </message>
    <message>
        <source>Worker</source>
        <translation>Worker</translation>
    </message>
    <message>
        <source>best so far</source>
        <translation>bisher bester</translation>
    </message>
    <message>
        <source>eager PyTorch</source>
        <translation>PyTorch (eager)</translation>
    </message>
    <message>
        <source>no, it was measured in one process</source>
        <translation>nein, nur in einem Prozess gemessen</translation>
    </message>
    <message>
        <source>not measured: %1</source>
        <translation>nicht gemessen: %1</translation>
    </message>
    <message>
        <source>yes, in a fresh process</source>
        <translation>ja, in einem frischen Prozess</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::Workbench</name>
    <message>
        <source>A study file is made when you first run or evaluate.</source>
        <translation>Eine Studiendatei entsteht beim ersten Starten oder Auswerten.</translation>
    </message>
    <message>
        <source>Looking for a device…</source>
        <translation>Gerät wird gesucht…</translation>
    </message>
    <message>
        <source>No candidate has passed the check yet, so there is no best one.</source>
        <translation>Noch hat kein Kandidat die Prüfung bestanden, daher gibt es keinen besten.</translation>
    </message>
    <message>
        <source>No device</source>
        <translation>Kein Gerät</translation>
    </message>
    <message>
        <source>Spent: %1</source>
        <translation>Verbraucht: %1</translation>
    </message>
    <message>
        <source>Stale: the numbers shown are of %1, and not of your edit. Evaluate (F6) measures it.</source>
        <translation>Veraltet: Die gezeigten Zahlen gehören zu %1, nicht zu Ihrer Änderung. Auswerten (F6) misst sie.</translation>
    </message>
    <message>
        <source>Study: %1</source>
        <translation>Studie: %1</translation>
    </message>
    <message>
        <source>The last run failed: %1</source>
        <translation>Der letzte Lauf ist fehlgeschlagen: %1</translation>
    </message>
    <message>
        <source>The window was not closed properly. What you were typing is back.</source>
        <translation>Das Fenster wurde nicht ordentlich geschlossen. Ihre Eingaben sind wieder da.</translation>
    </message>
    <message>
        <source>There is no sandbox, so code that you did not write has not been run.</source>
        <translation>Es gibt keine Sandbox, daher wurde Code, den Sie nicht geschrieben haben, nicht ausgeführt.</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::WorkerList</name>
    <message>
        <source>%1 busy</source>
        <translation>%1 beschäftigt</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>%1 ausgefallen</translation>
    </message>
    <message>
        <source>%1 idle</source>
        <translation>%1 frei</translation>
    </message>
    <message>
        <source>%1 lost</source>
        <translation>%1 verloren</translation>
    </message>
    <message>
        <source>%1 not started</source>
        <translation>%1 nicht gestartet</translation>
    </message>
    <message>
        <source>%1 pending</source>
        <translation>%1 in der Warteschlange</translation>
    </message>
    <message>
        <source>%1 starting</source>
        <translation>%1 im Start</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Erledigt</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>Sandbox</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Stand</translation>
    </message>
    <message>
        <source>Worker</source>
        <translation>Worker</translation>
    </message>
    <message>
        <source>Workers: %1</source>
        <translation>Worker: %1</translation>
    </message>
    <message>
        <source>busy</source>
        <translation>beschäftigt</translation>
    </message>
    <message>
        <source>confined</source>
        <translation>isoliert</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>ausgefallen</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>frei</translation>
    </message>
    <message>
        <source>lost</source>
        <translation>verloren</translation>
    </message>
    <message>
        <source>no device</source>
        <translation>kein Gerät</translation>
    </message>
    <message>
        <source>not started</source>
        <translation>nicht gestartet</translation>
    </message>
    <message>
        <source>pending</source>
        <translation>wartet</translation>
    </message>
    <message>
        <source>starting</source>
        <translation>startet</translation>
    </message>
    <message>
        <source>unconfined</source>
        <translation>nicht isoliert</translation>
    </message>
</context>
<context>
    <name>warpsmith::ui::WorkersPanel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Candidates are ranked on %1. Other GPUs measure the best ones too, and an emulator beside a GPU stands by.</source>
        <translation>Die Rangfolge der Kandidaten gilt für %1. Andere GPUs messen die besten ebenfalls, und ein Emulator neben einer GPU bleibt in Bereitschaft.</translation>
    </message>
    <message>
        <source>Each worker times its own reference. If one is lost, its evaluation is tried again.</source>
        <translation>Jeder Worker misst seine eigene Referenz. Geht einer verloren, wird seine Auswertung wiederholt.</translation>
    </message>
    <message>
        <source>End them, and give their GPUs and Slurm jobs back</source>
        <translation>Beenden und ihre GPUs und Slurm-Jobs zurückgeben</translation>
    </message>
    <message>
        <source>Release the workers</source>
        <translation>Worker freigeben</translation>
    </message>
    <message>
        <source>Start the workers</source>
        <translation>Worker starten</translation>
    </message>
    <message>
        <source>Start them before there is work, and try again those that failed</source>
        <translation>Starten, bevor es Arbeit gibt, und die ausgefallenen erneut versuchen</translation>
    </message>
    <message>
        <source>They start when you first run or evaluate. Run settings names the devices.</source>
        <translation>Sie starten beim ersten Lauf oder der ersten Auswertung. Die Geräte stehen in den Laufeinstellungen.</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>Worker</translation>
    </message>
</context>
</TS>
