"""Every timing, as Markdown. Run it on an idle machine; it takes ten to twenty minutes."""

import chart
import classic
import corpora
import features
import keyphrases
import languages
import scoring
import service
import summarizers

if __name__ == "__main__":
    for part in (summarizers, classic, scoring, corpora, service, features, keyphrases, languages, chart):
        part.main()
