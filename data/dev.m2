S Yesterday we go to the park .
A 2 3|||R:VERB:TENSE|||went|||REQUIRED|||-NONE-|||0

S We likes our new house .
A 1 2|||R:VERB:SVA|||like|||REQUIRED|||-NONE-|||0

S He have a black cat .
A 1 2|||R:VERB:SVA|||has|||REQUIRED|||-NONE-|||0

S My brother need a new phone .
A 2 3|||R:VERB:SVA|||needs|||REQUIRED|||-NONE-|||0

S They listen music in the car .
A 2 2|||M:PREP|||to|||REQUIRED|||-NONE-|||0

S We has a big garden .
A 1 2|||R:VERB:SVA|||have|||REQUIRED|||-NONE-|||0

S He want to see his friends .
A 1 2|||R:VERB:SVA|||wants|||REQUIRED|||-NONE-|||0

S There is a dog in the garden .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S You can sit near the window .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Unfortunately the bus was late .
A 1 1|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S There is many shops in our town .
A 1 2|||R:VERB:SVA|||are|||REQUIRED|||-NONE-|||0

S I would like a apple .
A 3 4|||R:DET|||an|||REQUIRED|||-NONE-|||0

S I like my room because is warm .
A 5 5|||M:PRON|||it|||REQUIRED|||-NONE-|||0

S It was good film .
A 2 2|||M:DET|||a|||REQUIRED|||-NONE-|||0

S She want learn French .
A 1 2|||R:VERB|||wants to|||REQUIRED|||-NONE-|||0

S She like tea with milk .
A 1 2|||R:VERB:SVA|||likes|||REQUIRED|||-NONE-|||0

S I need call my mother .
A 2 2|||M:VERB:FORM|||to|||REQUIRED|||-NONE-|||0

S He has a new job in the city .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S They play foot ball on Saturday .
A 2 4|||R:ORTH|||football|||REQUIRED|||-NONE-|||0

S The shop is closed in Monday .
A 4 5|||R:PREP|||on|||REQUIRED|||-NONE-|||0

S They was at the cinema last night .
A 1 2|||R:VERB:SVA|||were|||REQUIRED|||-NONE-|||0

S She live in a quiet street .
A 1 2|||R:VERB:SVA|||lives|||REQUIRED|||-NONE-|||0

S Last week I visit my aunt .
A 3 4|||R:VERB:TENSE|||visited|||REQUIRED|||-NONE-|||0

S I usually drinks water with dinner .
A 2 3|||R:VERB:SVA|||drink|||REQUIRED|||-NONE-|||0

S We discussed about the film .
A 2 3|||U:PREP||||||REQUIRED|||-NONE-|||0

S They are watch a film now .
A 2 3|||R:VERB:FORM|||watching|||REQUIRED|||-NONE-|||0

S He do n't have a bike .
A 1 2|||R:VERB:SVA|||does|||REQUIRED|||-NONE-|||0

S He is wait for the train .
A 2 3|||R:VERB:FORM|||waiting|||REQUIRED|||-NONE-|||0

S Yesterday i buy a orange .
A 1 2|||R:ORTH|||I|||REQUIRED|||-NONE-|||0
A 2 3|||R:VERB:TENSE|||bought|||REQUIRED|||-NONE-|||0
A 3 4|||R:DET|||an|||REQUIRED|||-NONE-|||0

S My mother is teacher .
A 3 3|||M:DET|||a|||REQUIRED|||-NONE-|||0

S The children walk to school .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My brother have two dog .
A 2 3|||R:VERB:SVA|||has|||REQUIRED|||-NONE-|||0
A 4 5|||R:NOUN:NUM|||dogs|||REQUIRED|||-NONE-|||0

S They went to beach on Friday .
A 3 3|||M:DET|||the|||REQUIRED|||-NONE-|||0

S The lesson starts at nine .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We are going to the museum on Sunday .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We have finish our dinner .
A 2 3|||R:VERB:FORM|||finished|||REQUIRED|||-NONE-|||0

S We lived there for two year .
A 5 6|||R:NOUN:NUM|||years|||REQUIRED|||-NONE-|||0

S I do n't know his name .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S He reads in evening .
A 3 3|||M:DET|||the|||REQUIRED|||-NONE-|||0

S They is in the kitchen .
A 1 2|||R:VERB:SVA|||are|||REQUIRED|||-NONE-|||0

S They was in park for two hour .
A 1 2|||R:VERB:SVA|||were|||REQUIRED|||-NONE-|||0
A 3 3|||M:DET|||the|||REQUIRED|||-NONE-|||0
A 6 7|||R:NOUN:NUM|||hours|||REQUIRED|||-NONE-|||0

S There are too much people here .
A 3 4|||R:ADJ|||many|||REQUIRED|||-NONE-|||0

S He never eat breakfast .
A 2 3|||R:VERB:SVA|||eats|||REQUIRED|||-NONE-|||0

S We was very hungry .
A 1 2|||R:VERB:SVA|||were|||REQUIRED|||-NONE-|||0

S My parents is very kind .
A 2 3|||R:VERB:SVA|||are|||REQUIRED|||-NONE-|||0

S She were late for work .
A 1 2|||R:VERB:SVA|||was|||REQUIRED|||-NONE-|||0

S My sister is tall than my mother .
A 3 4|||R:ADJ:FORM|||taller|||REQUIRED|||-NONE-|||0

S my sister is a doctor .
A 0 1|||R:ORTH|||My|||REQUIRED|||-NONE-|||0

S I must to finish my homework .
A 2 3|||U:VERB:FORM||||||REQUIRED|||-NONE-|||0

S He is interested on football .
A 3 4|||R:PREP|||in|||REQUIRED|||-NONE-|||0

S My freind has a big dog .
A 1 2|||R:SPELL|||friend|||REQUIRED|||-NONE-|||0

S We have a lot time .
A 4 4|||M:PREP|||of|||REQUIRED|||-NONE-|||0

S They go to school with bus .
A 4 5|||R:PREP|||by|||REQUIRED|||-NONE-|||0

S He did n't went to work today .
A 3 4|||R:VERB:FORM|||go|||REQUIRED|||-NONE-|||0

S I am waiting for the train .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We want see the museum .
A 2 2|||M:VERB:FORM|||to|||REQUIRED|||-NONE-|||0

S We had fish and rice for lunch .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My sister play tennis every Sunday .
A 2 3|||R:VERB:SVA|||plays|||REQUIRED|||-NONE-|||0

S I was happy becuase it was sunny .
A 3 4|||R:SPELL|||because|||REQUIRED|||-NONE-|||0

S She has a lot of friend at school .
A 5 6|||R:NOUN:NUM|||friends|||REQUIRED|||-NONE-|||0

S She went to home at five .
A 2 3|||U:PREP||||||REQUIRED|||-NONE-|||0

S I bought two tickets for the film .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My father work in a small office .
A 2 3|||R:VERB:SVA|||works|||REQUIRED|||-NONE-|||0

S My uncle is an English teacher .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S You should to see a doctor .
A 2 3|||U:VERB:FORM||||||REQUIRED|||-NONE-|||0

S She wants to visit Paris .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She can plays the guitar .
A 2 3|||R:VERB:FORM|||play|||REQUIRED|||-NONE-|||0

S There is shop near the station .
A 2 2|||M:DET|||a|||REQUIRED|||-NONE-|||0

S We can to meet at the station .
A 2 3|||U:VERB:FORM||||||REQUIRED|||-NONE-|||0

S They were at the beach yesterday .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Tomorrow i will go to the market .
A 1 2|||R:ORTH|||I|||REQUIRED|||-NONE-|||0

S He is younger then my sister .
A 3 4|||R:SPELL|||than|||REQUIRED|||-NONE-|||0

S My father he likes fish .
A 2 3|||U:PRON||||||REQUIRED|||-NONE-|||0

S Please open window .
A 2 2|||M:DET|||the|||REQUIRED|||-NONE-|||0

S They works in a hospital .
A 1 2|||R:VERB:SVA|||work|||REQUIRED|||-NONE-|||0

S He live in small village .
A 1 2|||R:VERB:SVA|||lives|||REQUIRED|||-NONE-|||0
A 3 3|||M:DET|||a|||REQUIRED|||-NONE-|||0

S She wants to buy new bag .
A 4 4|||M:DET|||a|||REQUIRED|||-NONE-|||0

S She are a good friend .
A 1 2|||R:VERB:SVA|||is|||REQUIRED|||-NONE-|||0

S She is learning english in London .
A 3 4|||R:ORTH|||English|||REQUIRED|||-NONE-|||0

S It depends of the price .
A 2 3|||R:PREP|||on|||REQUIRED|||-NONE-|||0

S I have three brother .
A 3 4|||R:NOUN:NUM|||brothers|||REQUIRED|||-NONE-|||0

S He has a bike new .
A 3 5|||R:WO|||new bike|||REQUIRED|||-NONE-|||0

S My friend have three brothers .
A 2 3|||R:VERB:SVA|||has|||REQUIRED|||-NONE-|||0

S My mother likes flowers .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S He has a new cars .
A 4 5|||R:NOUN:NUM|||car|||REQUIRED|||-NONE-|||0

S The hotel are near the beach .
A 2 3|||R:VERB:SVA|||is|||REQUIRED|||-NONE-|||0

S It is a interesting city .
A 2 3|||R:DET|||an|||REQUIRED|||-NONE-|||0

S I want to buying some bread .
A 3 4|||R:VERB:FORM|||buy|||REQUIRED|||-NONE-|||0

S We realy like this town .
A 1 2|||R:SPELL|||really|||REQUIRED|||-NONE-|||0

S My father is in garden .
A 4 4|||M:DET|||the|||REQUIRED|||-NONE-|||0

S The train is more faster than the car .
A 3 4|||U:ADV||||||REQUIRED|||-NONE-|||0

S We have small garden .
A 2 2|||M:DET|||a|||REQUIRED|||-NONE-|||0

S He very tired .
A 1 1|||M:VERB|||is|||REQUIRED|||-NONE-|||0

S He has a old phone .
A 2 3|||R:DET|||an|||REQUIRED|||-NONE-|||0

S We have a test in Friday .
A 4 5|||R:PREP|||on|||REQUIRED|||-NONE-|||0

S There are many book in the library .
A 3 4|||R:NOUN:NUM|||books|||REQUIRED|||-NONE-|||0

S The train leave at ten .
A 2 3|||R:VERB:SVA|||leaves|||REQUIRED|||-NONE-|||0

S However the room was very small .
A 1 1|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S He is older than my brother .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She is waiting her brother .
A 3 3|||M:PREP|||for|||REQUIRED|||-NONE-|||0
