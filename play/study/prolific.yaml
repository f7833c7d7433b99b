# A study for Prolific. docs/studies.md explains every key.
#
# 1. Replace everything in square brackets. `study serve` warns until you have.
# 2. Choose the number of places with: logikato study plan study.yaml --width 0.2
# 3. Run `logikato study serve study.yaml` behind a reverse proxy with TLS.
# 4. On Prolific, record ids by URL parameter, and give this as the study's link:
#      https://your.host/?PROLIFIC_PID={{%PROLIFIC_PID%}}
# 5. Make three completion codes there, and enter them below: one that approves, and two that ask
#    for a return, for those who do not consent and those who find the study full.
# 6. To pay, compare Prolific's submissions with participants.csv of `logikato study export`.
#    If someone writes that their browser is gone: logikato study readmit ID study.yaml

title: Twenty-five stones
languages: [en]

# Replace this with the text that your ethics board has approved.
consent: |
  You will play a short guessing game against computer programs: one practice game, then four games that count, and three questions at the end. Your payment does not depend on whether you win.

  We store your moves, how long you take for them, your answers and your Prolific id. We store neither your name nor your IP address. The data are used for [purpose of the research] and kept for [period of storage].

  Taking part is voluntary. You may stop at any time by returning your submission, and may have your data deleted by sending your Prolific id to [name and address of the researcher].
contact: Send us a message on Prolific, and we will help.

config: logofix-duel
settings: {rounds: 1}
agents: [minimax, halving]  # both hide by lot, so that luck can be taken out of their scores
games: 4
practice: random
agent_seconds: 1

id_parameter: PROLIFIC_PID
id_pattern: "[0-9a-f]{24}"
participants: 120  # more than the places on Prolific: whoever consents and leaves is counted too
abandoned: loss

questionnaire:
  - id: stronger
    type: agent
    required: true
    text: Which opponent was stronger?
    options: [I could not tell]
  - id: difficulty
    type: scale
    required: true
    text: How hard was the game?
    low: very easy
    high: very hard
  - id: problems
    text: Did anything not work, or was anything unclear?

debriefing: One opponent asked as well as the rules allow, and the other by a rule of thumb. We measure how each does against people.
completion_code: "[COMPLETION-CODE]"
completion_url: https://app.prolific.com/submissions/complete?cc=[COMPLETION-CODE]
declined_url: https://app.prolific.com/submissions/complete?cc=[NO-CONSENT-CODE]
full_url: https://app.prolific.com/submissions/complete?cc=[STUDY-FULL-CODE]
