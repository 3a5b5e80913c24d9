from partynight.cli import main

main()
