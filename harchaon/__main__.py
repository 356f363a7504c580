from harchaon.cli import main

main()
